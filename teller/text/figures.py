"""Figures and dates in a claim and a passage, read as amounts so that they can be set side by side."""

import math
import re
from dataclasses import dataclass, replace
from functools import lru_cache

from teller.text.facts import FUNCTION_WORDS, MONTHS, NUMBERS, SCALES, stem

_QUALIFIERS = {
    "about": "about|around|roughly|approximately|some|an estimated|close to",
    "nearly": "nearly|almost|just under",
    "above": "more than|over|at least|above|upwards of",
    "below": "less than|fewer than|under|up to|at most|below",
}
_FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "bn": 10**9, "tn": 10**12, "lakh": 10**5, "crore": 10**7}
# Each unit's dimension, and its size in that dimension.
_UNITS = {
    "percentage points?": ("points", 1.0),
    "%|per ?cent|pct": ("%", 1.0),
    "dollars?": ("$", 1.0),
    "euros?": ("€", 1.0),
    "mph": ("speed", 1.609),
    "km/h": ("speed", 1.0),
    "km|kilomet(?:re|er)s?": ("length", 1000.0),
    "miles?": ("length", 1609.3),
    "met(?:re|er)s?": ("length", 1.0),
    "feet|ft": ("length", 0.3048),
    "kg|kilo(?:gram)?s?": ("mass", 1.0),
    "tonnes?": ("mass", 1000.0),
    "minutes?": ("time", 1 / 60),
    "hours?": ("time", 1.0),
    "days?": ("time", 24.0),
    "weeks?": ("time", 168.0),
    "months?": ("time", 730.5),
    "years?": ("time", 8766.0),
}
_WORDS = "|".join(sorted(NUMBERS, key=len, reverse=True))
_MONTH = "|".join(month.capitalize() for month in sorted(MONTHS))
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(rf"\b(?:({_DAY}) ({_MONTH})|({_MONTH}) ({_DAY}))\b(?![,.]\d)")
_FIGURE = re.compile(
    rf"(?<![\w.,/])(?<![a-z]-)(?:(?P<qualifier>{'|'.join(_QUALIFIERS.values())}) )?(?:"
    rf"(?P<part>\d{{1,3}}|{_WORDS}) (?:in|out of) (?:every )?(?P<whole>\d{{1,3}}(?![\d,])|{_WORDS})"
    rf"|(?:(?P<parts>a|{_WORDS})[- ]|(?=half))(?P<fraction>{'|'.join(_FRACTIONS)})s?(?= of\b)"
    rf"|(?P<money>[$£€¥₹])?(?P<number>\d{{1,3}}(?:,\d{{3}}){{1,5}}(?:\.\d{{1,9}})?|\d{{1,15}}(?:\.\d{{1,9}})?"
    rf"|(?:{_WORDS})(?:-(?:{_WORDS}))?)(?:[ -]?(?P<scale>{'|'.join([*SCALES, *_SHORT_SCALES])})\b)?"
    rf"(?:[ -]?(?P<unit>{'|'.join(_UNITS)}))?)(?!\w|[.,]\d)",
    re.IGNORECASE,
)
_LOOSENESS = 0.1
_REACH_OF_A_BOUND = 0.25
_MOST_ROUNDING = 0.05


@dataclass(frozen=True)
class Figure:
    wording: str
    kind: str
    """A dimension, a currency, "count", "year" or "day"."""
    low: float
    high: float
    value: float
    nouns: frozenset[str] = frozenset()
    """What a count is of."""


@dataclass(frozen=True)
class Comparison:
    claimed: str
    stated: str
    agrees: bool
    is_date: bool


@lru_cache(maxsize=4096)
def figures_in(text: str) -> tuple[Figure, ...]:
    days = []
    for date in _DATE.finditer(text):
        day = 100 * sorted(MONTHS).index((date[2] or date[3]).lower())
        day += int(re.sub(r"\D", "", date[1] or date[4]))
        days.append(Figure(date[0], "day", day, day, day))
    amounts = (_figure(found) for found in _FIGURE.finditer(_DATE.sub(";", text)))
    return (*filter(None, amounts), *days)


def compare(claim: str, passage: str) -> list[Comparison]:
    """Each of the claim's figures for which the passage has one of the same kind, beside the nearest."""
    compared = []
    for claimed in figures_in(claim):
        alike = [each for each in figures_in(passage) if each.kind == claimed.kind]
        agreeing = [each for each in alike if _agree(claimed, each)]
        # A bare number can confirm a count, but only a count of the same thing can oppose it.
        rivals = [each for each in alike if claimed.kind != "count" or claimed.nouns & each.nouns]
        agreeing = [each for each in agreeing if each in rivals or math.isfinite(claimed.high - claimed.low)]
        if agreeing or rivals:
            stated = min(agreeing or rivals, key=lambda each: abs(each.value - claimed.value))
            is_date = claimed.kind in ("year", "day")
            compared.append(Comparison(claimed.wording, stated.wording, bool(agreeing), is_date))
    return compared


def _agree(claimed: Figure, stated: Figure) -> bool:
    """A source's "at least 120" bears out 130, but not 400."""
    near = abs(claimed.value - stated.value) <= _REACH_OF_A_BOUND * stated.value
    return claimed.low <= stated.value <= claimed.high or (
        near and stated.low <= claimed.value <= stated.high
    )


def _figure(found: re.Match[str]) -> Figure | None:
    qualifier = (found["qualifier"] or "").lower()
    sense = next((name for name, words in _QUALIFIERS.items() if qualifier in words.split("|")), None)
    if found["fraction"] or found["part"]:
        whole = _FRACTIONS[found["fraction"].lower()] if found["fraction"] else _number(found["whole"])
        part = _number(found["part"] or found["parts"] or "a")
        return _bounded(found[0], "%", 100 * part / whole, 0, sense or "about") if whole else None
    written, scale = found["number"].lower(), (found["scale"] or "").lower()
    bare = not (found["money"] or scale or found["unit"])
    if bare and written == "one":
        return None  # far more often a pronoun
    if bare and not sense and re.fullmatch(r"(?:1[89]|20)\d\d", written):
        return Figure(written, "year", int(written), int(written), int(written))
    unit = (found["unit"] or "").lower()
    kind, size = next((each for name, each in _UNITS.items() if re.fullmatch(name, unit)), ("count", 1.0))
    size *= (SCALES | _SHORT_SCALES).get(scale, 1)
    value = _number(written) * size
    figure = _bounded(found[0], found["money"] or kind, value, _rounding(written) * size, sense)
    return replace(figure, nouns=_nouns(found))


def _nouns(found: re.Match[str]) -> frozenset[str]:
    """The words after a number, or where there are none, as in "the toll rose to 14", its clause's."""
    text = found.string
    following = re.match(r"(?: [^\W\d][\w-]*){0,4}", text[found.end() : found.end() + 100])
    after = [
        word for word in (following[0] if following else "").lower().split() if word not in FUNCTION_WORDS
    ]
    clause = re.split(r"[.,;:]", text[max(0, found.start() - 100) : found.start()])[-1]
    before = [word for word in clause.split() if word.islower() and word not in FUNCTION_WORDS]
    return frozenset(map(stem, after[:2] or before[:2]))


def _bounded(wording: str, kind: str, value: float, rounding: float, sense: str | None) -> Figure:
    slack = max(rounding, _LOOSENESS * value)
    low, high = {
        None: (value - rounding, value + rounding),
        "about": (value - slack, value + slack),
        "nearly": (value - slack, value),
        "above": (value, math.inf),
        "below": (-math.inf, value),
    }[sense]
    return Figure(wording, kind, low, high, value)


def _rounding(written: str) -> float:
    """Half of the last digit that counts: "4" covers 3.9, and "500,000" covers 512,000 but not 540,000."""
    digits = written.replace(",", "")
    if "." in digits:
        return 0.499 * 10.0 ** -len(digits.partition(".")[2])
    zeros = len(digits) - len(digits.rstrip("0"))
    return max(0.499, min(0.499 * 10.0**zeros, _MOST_ROUNDING * _number(written)))


def _number(written: str) -> float:
    if written[0].isdigit():
        return float(written.replace(",", ""))
    return sum(NUMBERS.get(word, 1) for word in written.lower().split("-"))
