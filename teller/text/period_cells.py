"""The period that a table's cell, header or title names: "2023", "2023 Q1", "Nov-Jan 2024", "2023/24"."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import date, timedelta
from functools import lru_cache

from teller.text.figure_cells import narrowed
from teller.text.intervals import Interval, day, fiscal_year, month, quarter, spanning, year
from teller.text.note_marks import without_note_marks
from teller.text.vocabulary import MONTH_NAMES

Readings = Mapping[str, Interval]
"""What a cell means under each convention that fits it: "dmy", "mdy", "fiscal" or "month". "" is any."""

_LONGEST = 48
_LATEST_CENTURY = 50
_MONTHS = {name[:size]: at for at, name in enumerate(MONTH_NAMES, 1) for size in (3, 9)} | {"sept": 9}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_PIECES = {
    "YEAR": r"(?:1[5-9]|2[01])\d\d",
    "MONTH": rf"(?:{'|'.join(sorted(_MONTHS, key=len, reverse=True))})\.?",
    "TO": r"(?:\ ?[-–—]\ ?|\ (?:to|through)\ )",
    "GAP": r"[-_/:,.\ ]{0,2}",
}


def _pattern(text: str) -> re.Pattern[str]:
    for name, piece in _PIECES.items():
        text = text.replace(name, piece)
    return re.compile(text, re.VERBOSE)


_QUARTER = r"""(?: (?:q|qtr|quarter)\ ?(?P<n>[1-4])
    | (?P<nth>[1-4]|first|second|third|fourth)(?:st|nd|rd|th)?\ ?q(?:tr|uarter)? )"""
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th)?"
_PART = _pattern(rf"{_QUARTER} | MONTH(?:(?:TO)MONTH)? | [hs][12] | m\d\d?")
_LEAD_IN = re.compile(r"(?:calendar year|year|in|as (?:at|of|on)|at|on|mid|end(?: of)?)[- ]+|cy ?|yr|y(?=\d)")
_AFTERWORD = re.compile(
    r" ?\[yr\d{4}\w*\]| \((?:jan|apr|jul|oct)\w* ?(?:-|to) ?\w+\)| census|[t ]00:00[:.0z+]*"
)
_FISCAL = _pattern(
    r"""
    (?: (?:fy|financial\ year|fiscal\ year|tax\ year|academic\ year|school\ year) \ ? )?
    (?P<y>YEAR) (?P<mark>\ ?[-–/_]\ ?) (?P<next>\d\d|YEAR)
    """
)
_ENDING = _pattern(
    r"""
    (?: ye | (?:(?:financial|fiscal)\ )? (?P<size>year|(?:12|twelve|3|three)\ months|week)
      \ (?:ending|ended|to) ) \ (?P<end>.+)
    """
)
_NUMERIC = _pattern(r"(?P<a>\d\d?)(?P<mark>[-/.])(?P<b>\d\d?)(?P=mark)(?P<y>YEAR|\d\d)")
_NOTE_NUMBER = re.compile(r"(?<=\w) ?\(\d\d?\)$")
_RANGE = _pattern("TO")
_BETWEEN_WORDS = re.compile(r"(?<=[\s,:(_])(?=\w)|^")
# A year after or before these is a base or a group of people, and not the period of the figure.
_NOT_OF_THE_FIGURE = re.compile(
    r"""\b(?: since | from | on | vs\.? | versus | than | with | over | before | after | until | by | of
           | and | or | to | constant | chained | base | ref\w* | born(?:\ in)? | built(?:\ in)?
           | aged? | under | act | [ns]ic | index | prices | rev\.? | ppp )[\s,:(]*$""",
    re.IGNORECASE | re.VERBOSE,
)
_PRICE_BASE = re.compile(r"[\s)]*(?:=|prices|dollars|pounds|euros|US\$|PPP|terms|based?\b|(?:or|and) )", re.I)


def _year(found: re.Match[str]) -> int:
    number = int(found["y"])
    return number if number > 99 else number + (2000 if number < _LATEST_CENTURY else 1900)


def _month(text: str) -> int:
    return int(text) if text.isdigit() else _MONTHS[text.rstrip(".")]


def _of_month(found: re.Match[str]) -> Interval:
    return month(_year(found), date(2000, _month(found["m"]), 1).month)


def _of_quarter(found: re.Match[str]) -> Interval:
    number = found["n"] or found["nth"]
    return quarter(_year(found), _ORDINALS.get(number) or int(number))


def _of_day(found: re.Match[str]) -> Interval:
    return day(date(_year(found), _month(found["m"]), int(found["d"])))


def _of_half(found: re.Match[str]) -> Interval:
    last = 6 * int(found["n"])
    return spanning(month(_year(found), last - 5), month(_year(found), last))


def _of_week(found: re.Match[str]) -> Interval:
    monday = date.fromisocalendar(_year(found), int(found["n"]), 1)
    return Interval(monday, monday + timedelta(days=6), "span")


def _of_months(found: re.Match[str]) -> Interval:
    """The year of "Nov-Jan 2024" is January's."""
    first, last = _month(found["m"]), _month(found["last"])
    return _span(month(_year(found) - (first > last), first), month(_year(found), last))


def _span(first: Interval, last: Interval) -> Interval:
    """April to March is a fiscal year. Other runs of twelve months are spans, as several may share a year."""
    whole = spanning(first, last)
    fiscal = fiscal_year(whole.start.year)
    return fiscal if (whole.start, whole.end) == (fiscal.start, fiscal.end) else whole


_FORMS: list[tuple[re.Pattern[str], Callable[[re.Match[str]], Interval]]] = [
    (_pattern(text), reading)
    for text, reading in (
        (r"(?P<y>YEAR)(?:\.0|-?a1?|\ annual)?", lambda found: year(_year(found))),
        (r"(?P<y>YEAR)(?P<mark>[-/.])(?P<m>\d\d?)(?P=mark)(?P<d>\d\d?)", _of_day),
        (r"(?P<y>YEAR)(?:[-/]|GAPm)(?P<m>\d\d?)", _of_month),
        (r"(?P<y>YEAR)GAP(?P<m>MONTH)", _of_month),
        (r"(?P<m>MONTH)GAP(?P<y>YEAR)", _of_month),
        (r"(?P<m>\d\d?)[-/](?P<y>YEAR)", _of_month),
        (r"(?P<m>MONTH)(?:-|\ ['’])(?P<y>\d\d)", _of_month),
        (rf"(?P<y>YEAR)GAP{_QUARTER}", _of_quarter),
        (rf"{_QUARTER}(?:GAP|\ of\ )(?P<y>YEAR)", _of_quarter),
        (rf"{_DAY}[-\ ](?P<m>MONTH)GAP(?P<y>YEAR)", _of_day),
        (rf"{_DAY}-(?P<m>MONTH)-(?P<y>\d\d)", _of_day),
        (rf"(?P<m>MONTH)\ {_DAY},?\ (?P<y>YEAR)", _of_day),
        (r"(?P<y>YEAR)\ m?(?P<m>\d\d?|MONTH)\ d(?P<d>\d\d?)", _of_day),
        (r"(?P<y>YEAR)GAP[hs](?P<n>[12])", _of_half),
        (r"[hs](?P<n>[12])GAP(?P<y>YEAR)", _of_half),
        (r"(?P<y>YEAR)GAPw(?:eek\ )?(?P<n>\d\d?)", _of_week),
        (r"(?P<m>MONTH)TO(?P<last>MONTH)GAP(?P<y>YEAR)", _of_months),
        (r"(?P<y>YEAR)GAP(?P<m>MONTH)TO(?P<last>MONTH)", _of_months),
        (r"(?:fye?|fiscal\ year|financial\ year\ ending)\ ?(?P<y>YEAR)", lambda f: fiscal_year(_year(f) - 1)),
    )
]


@lru_cache(maxsize=65_536)
def period_readings(cell: str) -> Readings:
    """Empty unless the whole cell is a period."""
    if len(cell) > _LONGEST or not re.search(r"\d\d", cell):
        return {}
    text = _AFTERWORD.sub("", " ".join(cell.casefold().split()))
    lead_in = _LEAD_IN.match(text)
    try:
        return _readings(text) or (_readings(text[lead_in.end() :]) if lead_in else {})
    except ValueError:  # such as 31 February
        return {}


def _readings(text: str) -> Readings:
    if found := _NUMERIC.fullmatch(text):
        return dict(_numeric(found))
    if (found := _FISCAL.fullmatch(text)) and (readings := _two_years(found)):
        return readings
    for pattern, reading in _FORMS:
        if found := pattern.fullmatch(text):
            return {"": reading(found)}
    if (found := _ENDING.fullmatch(text)) and (end := _readings(found["end"]).get("")):
        return _ending(found["size"] or "year", end)
    for mark in _RANGE.finditer(text):
        first, last = (_readings(part).get("") for part in (text[: mark.start()], text[mark.end() :]))
        if first and last and first.end < last.start:
            return {"": _span(first, last)}
    return {}


def _numeric(found: re.Match[str]) -> Iterator[tuple[str, Interval]]:
    orders = {"dmy": ("b", "a")} | ({} if found["mark"] == "." else {"mdy": ("a", "b")})
    for order, (in_month, on_day) in orders.items():
        try:
            yield order, day(date(_year(found), int(found[in_month]), int(found[on_day])))
        except ValueError:
            continue


def _two_years(found: re.Match[str]) -> Readings:
    """ "2015-16" is a fiscal year, "2015-03" a month, "2011-12" either, and "2015-17" three years."""
    first, second = _year(found), int(found["next"])
    is_month = found.start("y") == 0 and found["mark"] in ("-", "/", "_") and 1 <= second <= 12
    readings = {"month": month(first, second)} if is_month else {}
    if second in (first + 1, (first + 1) % 100):
        return readings | {"fiscal": fiscal_year(first)}
    last = second if second > 99 else first - first % 100 + second
    return readings or ({"": spanning(year(first), year(last))} if last > first else {})


def _ending(size: str, end: Interval) -> Readings:
    if size == "week":
        return {"": Interval(end.end - timedelta(days=6), end.end, "span")} if end.frequency == "day" else {}
    last = month(end.end.year, end.end.month)
    if end.frequency == "year" or last.end != end.end:
        return {}
    return {"": _span(last.moved(-2 if size.startswith(("3", "three")) else -11), last)}


def without_marks(cell: str) -> str:
    """A period without its footnote's mark: "2023¹", "2023 [note 2]", "2023 (1)"."""
    cell = " ".join(narrowed(cell).split())
    return (
        cell
        if cell[-1:].isascii() and cell[-1:].isalnum()
        else _NOTE_NUMBER.sub("", without_note_marks(cell))
    )


def year_beside(cell: str) -> str | None:
    """The year of "2023 Q1" or "2023 Jan", which the rows below may leave unsaid."""
    in_year, _, part = cell.strip().partition(" ")
    return in_year if re.fullmatch(_PIECES["YEAR"], in_year) and is_part_of_a_year(part.strip()) else None


def is_part_of_a_year(cell: str) -> bool:
    """Such as "Q1", "March" or "Jan-Mar", whose year is given elsewhere."""
    return len(cell) <= _LONGEST and bool(_PART.fullmatch(cell.casefold()))


def period_within(words: str) -> tuple[str, str] | None:
    """The period that ends or opens a header or a part of a title, and the other words: "Injured, 2023"."""
    starts = [each.start() for each in _BETWEEN_WORDS.finditer(words)]
    for start in starts:
        period, rest = words[start:], words[:start]
        if rest.endswith("("):
            period, rest = period.removesuffix(")"), rest[:-1]
        if period_readings(period):
            is_range = _RANGE.search(period) and rest.rstrip().endswith("from")
            if _NOT_OF_THE_FIGURE.search(rest) and not is_range:
                return None
            return period, re.sub(r"\b(?:in|for|during|from|the)[ the]*$", "", rest).strip(" ,:_-–")
    for start in reversed(starts[1:]):
        if period_readings(period := words[:start].strip(" ,:_(-–")):
            rest = words[start - (words[start - 1] == "(") :]
            return None if _PRICE_BASE.match(rest) or rest[0].isdigit() else (period, rest)
    return None
