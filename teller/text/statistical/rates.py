"""What a figure is reckoned by: "per head", "per 100,000 people", "a day"."""

import re
from dataclasses import dataclass

from teller.text.numerals import SCALES
from teller.text.statistical.words import PEOPLE, plain_words

DAYS_IN = {
    "second": 1 / 86400,
    "minute": 1 / 1440,
    "hour": 1 / 24,
    "day": 1,
    "week": 7,
    "month": 30.4375,
    "year": 365.25,
}

_RATE = re.compile(
    r"""\b(?:
        (?:per|for\ (?:every|each))[\ -]
            (?:(?P<count>\d[\d,]*)(?:\ (?P<scale>thousand|million))?\ ?
                |(?P<word>hundred|thousand|million)\ ?)?
            (?!cent\b)(?:(?:of\ the|live|square)\ )?
            (?P<noun>(?!(?:in|and|to|by|from|is|was|last|on|for|of|the)\b)[^\W\d_]+)?
        | (?:an?|each|every)\ (?P<each>second|minute|hour|day|week|month|year|head)\b
        | the\ (?:average|typical)\ (?=(?P<person>person|citizen|resident|\x00))
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_PEOPLE = ("head", "capita", "pop")


@dataclass(frozen=True)
class Rate:
    noun: str
    """`PEOPLE`, a length of time, or the key of another word."""
    count: float
    start: int
    end: int


def rate_in(text: str) -> Rate | None:
    for found in _RATE.finditer(text):
        if found["person"]:
            return Rate(PEOPLE, 1, *found.span())
        count = float((found["count"] or "1").replace(",", ""))
        count *= SCALES.get((found["scale"] or found["word"] or "").lower(), 1)
        noun = (found["noun"] or found["each"] or "").lower().replace("annum", "year")
        if noun in _PEOPLE or (not noun and count > 1):
            return Rate(PEOPLE, count, *found.span())
        if noun and count:
            key = noun if noun in DAYS_IN else next((each.key for each in plain_words(noun)), noun)
            return Rate(key, count, *found.span())
    return None
