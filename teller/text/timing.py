"""The time that a figure is for, and the years that belong to something else in its sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from teller.text.periods import Period
from teller.text.sentences import words
from teller.text.vocabulary import MONTH_NAMES, is_past

_MONTHS = {name[:3]: number for number, name in enumerate(MONTH_NAMES, 1)}
_MONTH = "(?:{}|Sept)".format("|".join(f"{name.title()}|{name[:3].title()}" for name in MONTH_NAMES))
_MONTH_BEFORE = re.compile(
    rf"""\b(?P<loose>(?i:by|since|until|till|to|from|between|and|or|through|ending|ended|before|after)\s
            | (?<=[-–]))?
        (?P<date>(?P<day>\d\d?[a-z]{{0,2}}\s(?:of\s)?)?(?P<month>{_MONTH})\.?\s
        (?P<later_day>\d\d?[a-z]{{0,2}}\s?)?(?:,\s|of\s)?)\Z""",
    re.VERBOSE,
)
_ADVERBIAL = re.compile(
    rf"""\b(?:[Ii]n|[Ff]or|[Dd]uring)\s(?:(?:early|late|fiscal)\s|mid-)?
        (?:(?P<month>{_MONTH})\b(?!\s\d\d?\b)\s?|(?=[12F]))""",
    re.VERBOSE,
)
_ANOTHER_DATE = re.compile(rf"\s?(?:[-–/]|(?:and|or|to|through)\s)\s?(?:{_MONTH}\b|[12]\d{{3}}\b)")
_BREAK = re.compile(
    r"""[;:()—!?]|[.,](?!\d)
      | \b(?:and|but|while|whereas|than|from|since|compared|against|versus|after|before
            |that|which|who|when)\b""",
    re.VERBOSE,
)
_OPENING = re.compile(r"(?:\A|[.;:!?]\s|,\s|\b(?:and|but|while|whereas)\s)\Z")
_LATER_CLAUSE = re.compile(r"[;!?]|\.\s|\b(?:and|but|while|whereas|than|from|compared|said|says)\b")
_ARTICLES = words("a an the its their his her")
_ORIGIN = re.compile(
    r"""(?:(?:[,(—–]\s?|\b(?:which|who|that)\s)(?:(?:was|were)\s)?|\b(?:an?|the)\s(?:[a-z-]{2,15}\s){1,2}
            (?<!was\s)(?<!were\s)(?<!been\s)(?!opened|formed))
        (?:(?:first|originally)\s)?
        (?:(?P<finished>built|constructed|erected|opened|completed)
          | founded|established|formed|born|planned|designed|proposed|dates|dating)
        \s(?:in|from|back\sto)\s(?:the\s)?(?:[A-Z][a-z]{2,8}\s)?\Z""",
    re.VERBOSE,
)
_REACH = 70


@dataclass(frozen=True)
class When:
    first: int = 0
    last: int = 0
    """Years, or 0 when none is named."""
    month: int = 0

    def is_apart_from(self, other: "When") -> bool:
        in_other_years = self.first and other.first and (self.last < other.first or other.last < self.first)
        return bool(in_other_years or (self.month and other.month and self.month != other.month))

    def meets(self, other: "When") -> bool:
        is_comparable = (self.first and other.first) or (self.month and other.month)
        return bool(is_comparable) and not self.is_apart_from(other)


def month_before(text: str, year: Period) -> tuple[int, int, bool] | None:
    """The month of "March 2020" or "3 March 2020", where that date begins, and whether it has a day.

    None for a month that only opens or closes a span, as in "the year to March 2020".
    """
    found = _MONTH_BEFORE.search(text, max(0, year.start - 32), year.start)
    if not found or found["loose"] is not None:
        return None
    return _MONTHS[found["month"][:3].lower()], found.start("date"), bool(found["day"] or found["later_day"])


def times_of(text: str, spans: Sequence[tuple[int, int]], periods: Sequence[Period]) -> list[When]:
    """For each figure's span, the time in "5% in May" or "In 2023, sales were £4m". Empty where unsure."""
    times = [When()] * len(spans)
    if not spans or "respectively" in text:
        return times
    years = {period.start: period for period in periods if period.kind == "year"}
    following = 0
    for found in _ADVERBIAL.finditer(text):
        year = years.get(found.end())
        end = year.end if year else found.end()
        if not (year or found["month"]) or _ANOTHER_DATE.match(text, end):
            continue
        month = _MONTHS[found["month"][:3].lower()] if found["month"] else 0
        when = When(year.first, year.last, month) if year else When(month=month)
        while following < len(spans) and spans[following][0] < found.start():
            following += 1
        if following and _leads_to(text, spans[following - 1][1], found.start()):
            times[following - 1] = when
        elif following < len(spans) and _opens_for(text, found.start(), end, spans[following][0]):
            times[following] = when
    return times


def _leads_to(text: str, figure_end: int, date_start: int) -> bool:
    """True of "4 people died in 1974", but not of "4 people in a tower built in 1974"."""
    if not 0 <= date_start - figure_end <= _REACH or _BREAK.search(text, figure_end, date_start):
        return False
    between = text[figure_end:date_start].split()
    return not (between and is_past(between[-1]) and _ARTICLES.intersection(between))


def _opens_for(text: str, date_start: int, date_end: int, figure_start: int) -> bool:
    is_opening = _OPENING.search(text, max(0, date_start - 9), date_start)
    is_near = 0 <= figure_start - date_end <= _REACH
    return bool(is_opening) and is_near and not _LATER_CLAUSE.search(text, date_end, figure_start)


def dates_an_origin(text: str, year: Period, of_money: bool) -> bool:
    """Whether the year says in passing when something began, as in "the tower, built in 1974".

    Beside a sum of money, the year in which a thing was built may be the year of its cost.
    """
    found = _ORIGIN.search(text, max(0, year.start - _REACH), year.start)
    return bool(found and not (of_money and found["finished"]))
