"""The times that a claim's figures are for, counted from the day on which it was made."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from teller.text.intervals import Interval, day, fiscal_year, month, quarter, spanning, year
from teller.text.numerals import NUMBERS
from teller.text.vocabulary import MONTH_NAMES

MONTHS_IN = {"month": 1, "quarter": 3, "year": 12, "decade": 120, "century": 1200}
COUNT = rf"(?:\d{{1,3}}|{'|'.join(NUMBERS)}|an?|half\ an?)"
LENGTH = r"(?:month|quarter|year|decade|century)"

_YEAR = r"(?<![\d$£€.,])(?:1[5-9]|20)\d\d(?![\d%]|[.,]\d)"
_OF_YEAR = rf"(?:{_YEAR}|(?:last|this)\ year)"
_MONTH = "(?-i:{})\\b".format(
    "(?:" + "|".join(f"{each[:3].title()}(?:{each[3:]}|\\.)?" for each in MONTH_NAMES) + "|Sept)"
)
_QUARTERS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "final": 4, "last": 4}
_NTH_QUARTER = r"""(?:
    Q[1-4]\b | quarter\ [1-4]\b(?:\ \([^()]{3,25}\))?
    | (?:first|second|third|fourth|final|last(?=\ \w+\ (?:months\ )?of))[\ -](?:quarter|three\ months)
)"""
_EARLIER = rf"""(?:
    (?:same\ (?:period|month|quarter|time|{COUNT}\ months)\ )?
        {COUNT}\ {LENGTH}s?\ (?:ago|earlier|before|previously)
    | same\ (?:period|month|quarter|time)\ (?:of\ |in\ )?(?:last\ year|the\ previous\ year)
    | (?:previous|prior|preceding)\ (?:{LENGTH}|three\ months) | {LENGTH}\ before(?!\ \d)
)"""
_POINT = rf"""(?:the\ )?(?:
    {_EARLIER}
    | {_YEAR}\ Q[1-4]\b | {_NTH_QUARTER}(?:,?\ (?:of\ |in\ )?{_OF_YEAR})?
    | (?:\d\d?(?:st|nd|rd|th)?\ )?{_MONTH}(?:\ \d\d?(?=,\ {_YEAR}))?(?:,?\ (?:of\ )?{_OF_YEAR})?
    | last\ {_MONTH}
    | (?:FY\ ?|(?:fiscal|financial)\ (?:year\ )?)?{_YEAR}[-/–](?:\d\d){{1,2}}\b
        (?:\ (?:fiscal|financial)\ year)?
    | (?:FY\ ?|fiscal\ (?:year\ )?|mid[-\ ]|(?:end|start|beginning)\ of\ |year\ )?{_YEAR}(?:s\b)?
    | (?:last|this)\ (?:month|quarter|year)
)(?:['’]s)?"""
_PHRASE = re.compile(
    rf"""\b(?:
        (?:(?:in|over|during|for)\ )?the\ (?P<length>(?:{COUNT}\ )?{LENGTH}s?)
            \ (?:(?:(?:leading\ )?up\ )?to|ending(?:\ in)?|ended|through)\ (?P<ending>{_POINT})
      | (?P<ranged>between\ |from\ |(?:(?:in|during|over|for)\ )?(?:the\ )?(?:period\ )?
            (?:(?<=the\ ){COUNT}\ {LENGTH}s\ (?:from\ |between\ )?)?)
            (?P<first>{_POINT})(?P<joint>\ (?:and|to|until|through)\ |[-–])(?P<last>{_POINT})(?:\ period)?
      | (?:(?P<since>since|from|what|compared\ (?:with|to)|than|against|versus|relative\ to|on(?!\ \d\d?\b)
              |(?<=\ )(?:below|above)(?=\ {_YEAR}))
            (?:\ (?:it|they)\ (?:was|were|did)|\ (?:the\ (?:figure|level|rate)|that)(?:\ from|\ of)?)?
            (?:\ (?:in|at|for))?[ ]
          | (?P<unclear>before|after|until|pre|post|early|late|prior\ to)[\ -]
          | (?:in|at|for|during|by|on|as\ of|of|between|over(?=\ the))[ ](?:the\ (?:month|end)\ of[ ])?
        )?(?P<point>{_POINT})(?:\ levels?)?
      | (?:(?:in|over|during|for|within)\ )?(?:the\ )?(?:past|last)
            \ (?P<window>{COUNT}\ {LENGTH}s|decade|century)
      | (?:(?:in|over|during|for)\ )?(?:the\ )?(?:past|(?<=the\ )last)\ (?P<single>{LENGTH})
      | (?:in|over|for|within)\ (?:(?:just|only|nearly|almost|about|more\ than|over)\ )?
            (?!a\ quarter)(?P<within>{COUNT}\ {LENGTH}s?)(?!\ old|\ of\ age)
      | (?:on\ the\ (?P<upon>year|month|quarter)|(?P<pace>year|month|quarter)[\ -]o(?:n|ver)[\ -](?P=pace))
      | (?P<now>now|today|currently|at\ present|presently|these\ days)
    )(?!\w)""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Time:
    """An interval, or else so many months before the time that the claim is about."""

    interval: Interval | None = None
    months_back: int = 0
    is_from_today: bool = False
    """It may also count from the claim's date, as "a decade ago" does."""

    @property
    def is_long(self) -> bool:
        """Whether somebody chose it as a start, as against the usual month or year before."""
        return self.interval is not None or self.months_back > 12


@dataclass(frozen=True)
class TimePhrase:
    start: int
    end: int
    at: Time | None = None
    base: Time | None = None
    """Where a change or a span begins. With neither, the phrase is one that cannot be pinned down."""


def time_phrases(text: str, today: date) -> Iterator[TimePhrase]:
    position = 0
    while found := _PHRASE.search(text, position):
        position = found.end()
        try:
            yield TimePhrase(*found.span(), *_times(found, today))
        except ValueError:  # 31 February, or a span that runs backwards
            yield TimePhrase(*found.span())


def months_of(length: str) -> int:
    """Of "three years", "a decade" or "half a century"."""
    *count, unit = length.lower().replace("-", " ").split()
    months = MONTHS_IN[unit.removesuffix("s")]
    return months // 2 if count[:1] == ["half"] else months * count_of(count[-1] if count else "a")


def count_of(word: str) -> int:
    return int(word) if word.isdigit() else NUMBERS.get(word.lower(), 1)


def _times(found: re.Match[str], today: date) -> tuple[Time | None, Time | None]:
    if found["ending"]:
        last = _point(found["ending"], today).interval
        if last is None:
            return None, None
        months = months_of(found["length"])
        if months != 3:
            return Time(last), Time(months_back=months)
        return Time(spanning(last.moved(-2), last) if last.frequency == "month" else last), None
    if found["first"]:
        return _range(found, today)
    if found["point"]:
        time = _point(found["point"], today)
        if found["unclear"]:
            return None, None
        return (None, time) if found["since"] else (time, None)
    if length := found["window"] or found["single"] or found["within"]:
        return None, Time(months_back=months_of(length), is_from_today=True)
    return (
        (Time(), None)
        if found["now"]
        else (None, Time(months_back=months_of(found["upon"] or found["pace"])))
    )


def _range(found: re.Match[str], today: date) -> tuple[Time | None, Time | None]:
    last = _point(found["last"], today).interval
    is_dated = re.search(_OF_YEAR, found["first"], re.VERBOSE | re.IGNORECASE)
    first = last and _point(found["first"], today if is_dated else last.end).interval
    lead = found["ranged"].lower()
    if found["joint"] in "-–" and re.fullmatch(r"\d{4}", found["first"]) and found["last"].isdigit():
        return Time(_years(found[0][len(lead) :], int(found["first"]))), None
    is_listed = "and" in found["joint"] and "between" not in lead
    if (
        not (first and last)
        or first >= last
        or (is_listed and not found.string.startswith(" combined", found.end()))
    ):
        return None, None
    if not lead.startswith(("between", "from")) and spanning(first, last).months == 3:
        return Time(spanning(first, last)), None
    return Time(last), Time(first)


def _point(words: str, today: date) -> Time:
    text = words.lower().removeprefix("the ")
    if re.match(_EARLIER, text, re.VERBOSE):
        text = re.sub(r"^same (?:\w+ months|\w+) ", "", text)
        length = re.search(rf"(?:\b{COUNT}\ )?{LENGTH}s?", text, re.VERBOSE)
        return Time(months_back=months_of(length[0] if length else "year"), is_from_today="ago" in text)
    years = [int(each) for each in re.findall(r"\d{4}", text)]
    named = years[0] if years else {"last": today.year - 1, "this": today.year}.get(_before_year(text))
    if nth := re.search(r"q([1-4])|quarter ([1-4])|(\w+)[ -](?:quarter|three months)", text):
        if text.startswith(("last quarter", "this quarter")) and named is None:
            return Time(quarter(today.year, (today.month + 2) // 3).moved(-3 * text.startswith("last")))
        number = int(nth[1] or nth[2] or _QUARTERS[nth[3]])
        return Time(_latest(quarter(named or today.year, number), today, named))
    if name := re.search(_MONTH, words):
        number = [each[:3] for each in MONTH_NAMES].index(name[0][:3].lower()) + 1
        on = re.search(r"\b(\d\d?)(?:st|nd|rd|th)?\b", text)
        in_year = named or today.year
        interval = day(date(in_year, number, int(on[1]))) if on else month(in_year, number)
        is_past = text.startswith("last") and interval.start <= today <= interval.end
        return Time(interval.moved(-12) if is_past else _latest(interval, today, named))
    if named is None:
        return Time(month(today.year, today.month).moved(-text.startswith("last")))
    return Time(_years(text, named))


def _before_year(text: str) -> str:
    found = re.search(r"(last|this) year", text)
    return found[1] if found else ""


def _latest(interval: Interval, today: date, named_year: int | None) -> Interval:
    """ "In May" is the last May that has begun."""
    return interval.moved(-12) if named_year is None and interval.start > today else interval


def _years(text: str, first: int) -> Interval:
    if until := re.search(r"\d{4}[-/–](\d+)", text):
        last = first + (int(until[1]) - first) % 100 if len(until[1]) == 2 else int(until[1])
        if last <= first:
            raise ValueError(text)
        return fiscal_year(first) if last == first + 1 else spanning(year(first), year(last))
    if text.startswith(("start", "beginning")):
        return month(first, 1)
    if text.startswith(("fy", "fiscal")):
        return fiscal_year(first - 1)
    return spanning(year(first), year(first + 9)) if re.search(r"\d0s", text) else year(first)
