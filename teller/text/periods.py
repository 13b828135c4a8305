"""The years and days that a sentence names, told apart from counts that look like them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from teller.text.counted import is_often_counted
from teller.text.numerals import Numeral, numerals_in
from teller.text.sentences import words
from teller.text.units import currency_before, unit_after
from teller.text.vocabulary import MONTH_NAMES, MONTHS, PHRASE_ENDS, is_plural, word_before, words_after

_SHORT_MONTHS = [name[:3] for name in MONTH_NAMES]
_MONTH = "(?:{})".format(
    "|".join(
        spelling
        for name in (*MONTH_NAMES, "sept", *_SHORT_MONTHS)
        for spelling in (name.capitalize(), name.upper(), name)
        if spelling not in ("may", "march", "mar")
    )
)
_DAY = r"(?:3[01]|[12][0-9]|0?[1-9])"
_TH = r"(?:st|nd|rd|th)?"
_YEAR = r"(?:1[5-9]|2[01])[0-9]{2}"
_TIME = re.compile(
    rf"""(?<![\w.,:/$£€])(?=[0-9A-Zjfasond])(?:
        (?P<iso>{_YEAR})-(?P<iso_month>0[1-9]|1[0-2])-(?P<iso_day>{_DAY})(?:T[0-9:.]{{5,15}}Z?)?
      | [0-9]{{1,2}}(?P<mark>[/.-])[0-9]{{1,2}}(?P=mark)(?:(?P<numeric>{_YEAR})|[0-9]{{2}})
      | (?P<clock>[0-9]{{1,2}}(?:[:.][0-5][0-9])?\s?(?i:[ap]m|[ap]\.m\.?|o['’]clock|GMT|BST|UTC)
            | [0-9]{{1,2}}(?::[0-5][0-9]){{1,2}} | [0-2][0-9][0-5][0-9]\s?(?:GMT|BST|UTC) | 9/11 | 24/7)
      | (?P<first>{_DAY}){_TH}(?:(?:\s?[-–]\s?|\s(?:to|and)\s)(?P<last>{_DAY}){_TH})?
            \s(?:of\s)?(?P<month>{_MONTH})
      | (?P<leading>{_MONTH})\.?\s(?P<day>{_DAY})(?P<th>{_TH})(?:\s?[-–]\s?(?P<until>{_DAY}){_TH})?
      | (?:FY\s?)?(?P<opens>{_YEAR}|(?:(?<=FY)|(?<=FY\s))[0-9]{{2}})
            \s?[-–/]\s?(?P<closes>{_YEAR}|[0-9]{{2}})
      | FY\s?['’]?(?P<fiscal>{_YEAR}|[0-9]{{2}})
      | (?P<decade>(?:1[0-9]|20)[0-9]0)['’]?s
      | (?P<year>[12][0-9]{{3}})
    )(?![\w%]|[.,·][0-9])""",
    re.VERBOSE,
)
_BEFORE_A_YEAR = words(
    """in since until till during before after the a an its his her their our this that early late mid fiscal
    year spring summer autumn fall winter circa through throughout"""
)
_BEFORE_A_MONTH_ALONE = words("in last this next during throughout early late every each")
_BEFORE_A_COUNT = words("nearly almost least most than roughly approximately some only just estimated")
# Plurals that a year often describes, as in "2024 results".
_OF_A_YEAR = words(
    """elections polls results figures levels sales profits earnings revenues prices rates numbers statistics
    estimates forecasts projections targets goals plans accounts records data riots protests attacks bombings
    floods fires wildfires games olympics finals championships playoffs awards midterms primaries reforms
    rules guidelines emissions models highs lows values exams talks borders comments remarks marks sees"""
)
_TOTAL_BEFORE = re.compile(
    r"\b(?:kill(?:s|ed|ing)|injur(?:es|ed|ing)|(?:rose|risen|rises|climbed|fell|fallen|total)\sto)\s\Z"
)
_REACHED_BEFORE = re.compile(
    r"""\b(?:totall?ed|numbered|(?:toll|total|tally|count|number|population|attendance|cases|deaths)\s
            (?:[a-z]{2,12}\s){0,3}(?:reach(?:ed|es)|hits?|passed|topped|exceeded|is|was|at))\s\Z""",
    re.VERBOSE,
)
_ERA = re.compile(r"\s?(?:BCE?|AD|CE|B\.C\.|A\.D\.)(?!\w)")


@dataclass(frozen=True)
class Period:
    start: int
    end: int
    kind: Literal["year", "day", "clock"]
    """A "clock" holds no amount and is never compared. A numeric date with a short year counts as one."""
    first: int = 0
    last: int = 0
    """Years, or days as 100 × month + day. "2023-24" runs from 2023 to 2024."""


def periods_in(text: str) -> list[Period]:
    numerals = {numeral.start: numeral for numeral in numerals_in(text) if numeral.form == "digits"}
    periods: list[Period] = []
    position = 0
    while numerals and (found := _TIME.search(text, position)):
        read = list(_periods(found, numerals))
        periods += read
        position = found.end() if read else found.start() + 1
    return periods


def _periods(found: re.Match[str], numerals: dict[int, Numeral]) -> Iterator[Period]:
    text, (start, end) = found.string, found.span()
    if found["iso"]:
        day = 100 * int(found["iso_month"]) + int(found["iso_day"])
        yield Period(start, found.end("iso"), "year", int(found["iso"]), int(found["iso"]))
        yield Period(start, end, "day", day, day)
    elif found["numeric"] or found["fiscal"]:
        year = _full_year(found["numeric"] or found["fiscal"])
        yield Period(start, end, "year", year, year)
    elif found["clock"] or found["mark"]:
        yield Period(start, end, "clock")
    elif found["decade"]:
        yield Period(start, end, "year", int(found["decade"]), int(found["decade"]) + 9)
    elif found["month"] or found["leading"]:
        if found["month"] or _is_day(found, numerals.get(found.start("day"))):
            month = 100 * (_SHORT_MONTHS.index((found["month"] or found["leading"])[:3].lower()) + 1)
            first = found["first"] or found["day"]
            last = found["last"] or found["until"] or first
            yield Period(start, end, "day", month + int(first), month + int(last))
    elif found["opens"]:
        opens = _full_year(found["opens"])
        closes = int(found["closes"])
        closes = closes if closes > 99 else opens + (closes - opens) % 100
        if opens < closes <= opens + (50 if len(found["closes"]) == 2 else 500) and (
            closes == opens + 1 or _is_year(text, start, end, opens)
        ):
            yield Period(start, end, "year", opens, closes)
        elif len(found["closes"]) == 2 and found["closes"] <= "12":
            yield Period(start, end, "year", opens, opens)  # "2024-03" is a month
    elif start in numerals and numerals[start].end == end and _is_year(text, start, end, int(found[0])):
        yield Period(start, end, "year", int(found[0]), int(found[0]))


def _full_year(digits: str) -> int:
    return int(digits) + 2000 * (len(digits) == 2)


def _is_day(found: re.Match[str], numeral: Numeral | None) -> bool:
    """ "On March 14 people marched" names a day, and "In March 14 people died" does not."""
    if found["th"]:
        return True
    text = found.string
    if numeral and numeral.end > found.end():
        return False
    before, after = word_before(text, found.start()).lower(), words_after(text, found.end())
    if before in ("on", "the") or (before and before.removesuffix("day") != before):
        return True
    if unit_after(text, found.end()):
        return False
    if before in _BEFORE_A_MONTH_ALONE:
        return not after
    return not (after and is_often_counted(after[0]))


def _is_year(text: str, start: int, end: int, year: int) -> bool:
    """ "In 1950 pupils were caned" names a year, and "It had 1950 pupils" does not."""
    written = word_before(text, start)
    before = written.lower()
    if before in ("ad", "a.d", "d") or _ERA.match(text, end):
        return True
    is_signed = (
        re.fullmatch(r"\s[-–−]", text[max(0, start - 2) : start])
        and not text[start - 3 : start - 2].isdigit()
    )
    if is_signed or currency_before(text, start) or before in _BEFORE_A_COUNT:
        return False
    after = words_after(text, end)
    phrase = after[: next((at for at, word in enumerate(after) if word.lower() in PHRASE_ENDS), 3)][:3]
    is_described = bool(phrase) and phrase[0].lower() in _OF_A_YEAR  # "fell to 2019 levels"
    if not is_described and _TOTAL_BEFORE.search(text, max(0, start - 12), start):
        return False
    if not phrase and _REACHED_BEFORE.search(text, max(0, start - 40), start):
        return False
    if not 1700 <= year <= 2150:
        is_dated = before in MONTHS or before in ("in", "since", "until")
        return year < 1700 and (is_dated or (year % 100 != 0 and not phrase and before != "to"))
    if before in MONTHS or before in ("in", "since", "until", "during") or before.endswith(("'s", "’s")):
        return True
    if unit_after(text, end):
        return False
    if before in _BEFORE_A_YEAR or not phrase:
        return True
    if is_often_counted(phrase[0]):
        return False
    plural = next((word for word in phrase if is_plural(word)), None)
    if not plural or plural.lower() in _OF_A_YEAR or written[:1].isupper():
        return True
    if before in ("by", "from", "for", "of", "to", "and", "on"):
        return not (before in ("of", "to", "for") and is_often_counted(plural))
    return not (is_often_counted(plural) or (plural == phrase[0] and plural.islower()))
