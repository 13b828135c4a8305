"""Small words by which one of two like sentences says less than the other, or says it the other way round."""

import re
from collections.abc import Iterator
from itertools import pairwise

from teller.text.lexicon import root, verb_form
from teller.text.terms import keys_of, names_in

_INTENDED = re.compile(r"\b(?:to|will|would|may|could)\ (?:be\ )?([a-z]{3,})\b")
_WORD = re.compile(r"(?<!\bbe\ )\b[a-z]{3,}\b")
_PLAN = re.compile(r"\b(?:plans|mull(?:s|ing)|braces?|seeks|races?\ to|calls\ (?:for|on))\b")
_RECORD = re.compile(
    r"\b(?:(?:larg|bigg|deadli|high|low|hott|warm|cold|long|strong)est|worst|record|the first|first time)\b",
    re.IGNORECASE,
)


def only_intends(one: str, other: str) -> bool:
    """True of "Lee to impose a tax" beside "Lee imposes a tax", in that order."""
    intended, done = {root(each) for each in _INTENDED.findall(one)} - _done(one), _done(other)
    is_planned = _PLAN.search(one) and not (_PLAN.search(other) or _INTENDED.search(other))
    return bool(intended & done or is_planned)


def names_a_first_or_most(sentence: str) -> bool:
    return bool(_RECORD.search(sentence))


def swaps_the_roles(one: str, other: str) -> bool:
    """True of "Spain beat France" and "France beats Spain"."""
    stated = set(_deeds(other))
    return any(each[::-1] in stated and each not in stated for each in _deeds(one))


def _done(sentence: str) -> set[str]:
    return {root(word) for word in _WORD.findall(sentence) if verb_form(word)}


def _deeds(sentence: str) -> Iterator[tuple[str, str, str]]:
    for one, other in pairwise(names_in(sentence)):
        between = sentence[one[-1].end : other[0].start]
        if len(keys := keys_of(between)) == 1 and not re.search(r"\bby\b|,", between):
            yield one[-1].key, min(keys), other[-1].key
