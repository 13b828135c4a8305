"""Dates with the weekday that is given for them, and the words that say which year is meant."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from teller.text.numerals import NUMBERS
from teller.text.periods import periods_in
from teller.text.vocabulary import MONTH_NAMES, is_past

WEEKDAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def _capitalised(*names: str) -> str:
    return "(?:{})".format("|".join(f"{name.title()}|{name.upper()}" for name in names))


_SHORT_WEEKDAYS = [name[:3] for name in WEEKDAY_NAMES]
_SHORT_MONTHS = [name[:3] for name in MONTH_NAMES]
_WEEKDAY = rf"\b{_capitalised(*WEEKDAY_NAMES, 'tues', 'weds', 'thurs', 'thur', *_SHORT_WEEKDAYS)}\b"
_MONTH = rf"{_capitalised(*MONTH_NAMES, 'sept', *_SHORT_MONTHS)}\b"
_DAY, _TH = r"(?:3[01]|[12][0-9]|0?[1-9])", r"(?i:st|nd|rd|th)?"
_DATE = re.compile(
    rf"""(?<![\w.:/$£€])(?:
        (?P<iso>[12][0-9]{{3}})-(?P<iso_month>0[1-9]|1[0-2])-(?P<iso_day>{_DAY})
      | (?P<day>{_DAY}){_TH}\s(?:of\s)?(?P<month>{_MONTH})
      | (?P<leading>{_MONTH})\.?\s(?:the\s(?=\d\d?[a-z]))?(?P<later_day>{_DAY}){_TH}
    )(?![\w%]|[.,:][0-9]{{1,3}}\b)
    (?: \.?,?\s?(?:of\s)?(?P<year>[12][0-9]{{3}})\b
      | ,?\s(?:of\s)?(?P<relative>last|this|next)\syear\b(?!['’]) )?""",
    re.VERBOSE,
)
_WEEKDAY_BEFORE = re.compile(
    rf"""(?P<weekday>{_WEEKDAY})\.?(?:\s(?:morning|afternoon|evening|night|lunchtime))?
        (?:,?\s|,|\s?[(\[]|\s[-–—]\s)(?:the\s)?\Z""",
    re.VERBOSE,
)
_WEEKDAY_AFTER = re.compile(
    rf"""\.?(?: \s\((?:a\s)?(?={_WEEKDAY}\))
            | (?:,|\s?[-–—])\sa\s(?={_WEEKDAY}(?:\s(?:morning|afternoon|evening|night))?\s?(?:[,.;—–-]|\Z))
            | (?:,\swhich)?\s(?:is|was|(?:falls|fell|will\sfall)\son|will\sbe)\sa\s
              (?={_WEEKDAY}(?:\sthis\syear)?\s?(?:[,.;]|\Z))
        )(?P<weekday>{_WEEKDAY})""",
    re.VERBOSE,
)
# In "Friday and Saturday, March 5 and 6" the weekday beside the date is not that date's.
_ENDS_A_RUN = re.compile(
    rf"{_WEEKDAY}\.?(?:,?\s(?:and|or|to|through|thru|until|&)\s|\s?[-–—/]\s?|,\s)\Z|\b(?i:every|each)\s\Z"
)
_NEWSPAPER = re.compile(r"(?:\b[Tt]he|\b(?!On\b|From\b|Date\b)[A-Z][a-z]+)\sS(?:un|UN)\Z")
_FAMOUS = re.compile(r"\b(?:Black|Bloody)\s\Z")
_IS_A_SUBJECT = re.compile(r"\s(?:is|was|will|would|as|deadline)\b")
_SAID = re.compile(r"\b(?:said|says|announced|confirmed)\s(?:on\s)?\Z")
_NO_SUCH_DAY = re.compile(
    r"""no\ssuch|(?:not|n['’]t|never)\sexist|non-?existent|there\s(?:is|was)\sno\b|impossible|fictitious
      | only\s(?:has\s)?(?:28|29|30)\sdays""",
    re.VERBOSE | re.IGNORECASE,
)
_YEARS_AWAY = re.compile(
    rf"""\b(?: (?P<back>(?:last|previous)\s(?:year|spring|summer|autumn|fall|winter|season)
                | a\syear\s(?:ago|earlier))
        | (?P<on>(?:next|following)\s(?:year|spring|summer|autumn|fall|winter|season))
        | (?P<count>[0-9]{{1,3}}|{"|".join(NUMBERS)})\syears\s(?:ago|earlier) )""",
    re.VERBOSE | re.IGNORECASE,
)
_LONG_AGO = re.compile(r"\b(?:that|the\ssame)\syear\b|\b(?:decades?|century|centuries)\s(?:ago|earlier)\b")
_LOOKS_BACK = re.compile(
    r"\b(?:since|than|compared\s(?:with|to))\s[^,;.]{0,40}\Z", re.VERBOSE | re.IGNORECASE
)
_FUTURE = re.compile(r"will|shall|due|scheduled|planned|expected|set|opens|begins|starts|takes|runs|next")
_OFFSETS = {"last": -1, "this": 0, "next": 1}


@dataclass(frozen=True)
class NamedDay:
    start: int
    end: int
    month: int
    day: int
    year: int | None = None
    years_on: int | None = None
    """-1 in "5 March last year"."""
    weekday: int | None = None
    """Monday is 0."""
    weekday_span: tuple[int, int] = (0, 0)
    tense: int = 0
    """-1 after a verb in the past, 1 after a word for the future, and 0 when neither is near."""


def named_days(sentence: str) -> Iterator[NamedDay]:
    dates = list(_DATE.finditer(sentence))
    if not dates or _NO_SUCH_DAY.search(sentence):
        return
    periods = periods_in(sentence)
    years = {period.start for period in periods if period.kind == "year"}
    days = {period.start for period in periods if period.kind == "day"}
    for found in dates:
        weekday = _weekday(found)
        has_year = found.start("year") in years
        if not (weekday or found.start() in days):
            continue
        month = (found["month"] or found["leading"] or "")[:3].lower()
        yield NamedDay(
            found.start(),
            found.end()
            if has_year or not found["year"]
            else found.start() + len(sentence[found.start() : found.start("year")].rstrip(", ")),
            _SHORT_MONTHS.index(month) + 1 if month else int(found["iso_month"]),
            int(found["day"] or found["later_day"] or found["iso_day"]),
            int(found["iso"] or found["year"]) if has_year or found["iso"] else None,
            0
            if weekday and sentence.startswith(" this year", weekday.end())
            else _OFFSETS.get(found["relative"]),
            _SHORT_WEEKDAYS.index(weekday["weekday"][:3].title()) if weekday else None,
            weekday.span("weekday") if weekday else (0, 0),
            _tense(sentence, found.start()),
        )


def _weekday(date: re.Match[str]) -> re.Match[str] | None:
    text = date.string
    found = _WEEKDAY_BEFORE.search(text, max(0, date.start() - 30), date.start())
    if not found:
        is_last_of_several = re.search(
            r"\d\s?(?:[-–—]|to|and)\s?\Z", text[max(0, date.start() - 8) : date.start()]
        )
        return None if is_last_of_several else _WEEKDAY_AFTER.match(text, date.end())
    lead = max(0, found.start() - 24), found.start()
    is_unsure = (
        _ENDS_A_RUN.search(text, *lead)
        or _NEWSPAPER.search(text, lead[0], found.end("weekday"))
        or (_FAMOUS.search(text, *lead) and not date["year"])
        or (_SAID.search(text, *lead) and _IS_A_SUBJECT.match(text, date.end()))
    )
    return None if is_unsure else found


def _tense(text: str, position: int) -> int:
    before = text[max(0, position - 120) : position].lower().split()
    for word, earlier in zip(reversed(before), reversed(["", *before][:-1]), strict=True):
        if _FUTURE.fullmatch(word):
            return 1
        if word in ("was", "were", "had", "said", "last") or (is_past(word) and earlier != "be"):
            return -1
    return 0


def years_named(sentence: str) -> set[int]:
    return {year for each in periods_in(sentence) if each.kind == "year" for year in (each.first, each.last)}


def years_of_the_scene(sentence: str) -> set[int]:
    """The years in which a sentence's events may fall, which leaves out that of "the worst since 1972"."""
    return {
        year
        for each in periods_in(sentence)
        if each.kind == "year" and not _LOOKS_BACK.search(sentence, max(0, each.start - 50), each.start)
        for year in (each.first, each.last)
    }


def years_away(sentence: str) -> set[int]:
    """How far from the year of writing the words "last year", "next summer" or "six years ago" lead."""
    return {
        -int(NUMBERS.get(found["count"].lower(), found["count"]))
        if found["count"]
        else 1
        if found["on"]
        else -1
        for found in _YEARS_AWAY.finditer(sentence)
    }


def tells_of_an_unnamed_year(sentence: str) -> bool:
    return bool(_LONG_AGO.search(sentence))
