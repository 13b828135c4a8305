"""What sort of change it is, when a few words of a sentence stand in place of a few others."""

import re
from typing import Literal

from teller.text.numerals import numerals_in
from teller.text.opposites import are_opposites, denials_in
from teller.text.quantities import quantities_in
from teller.text.vocabulary import MONTHS, WEEKDAYS

Change = Literal["figure", "unit", "date", "negation", "direction", "hedge", "wording"]

_WORD = re.compile(r"[ap]\.m\.|[^\W\d]+(?:['’]t)?", re.IGNORECASE)
# Any two words of one string mean different things.
_RIVALS: dict[Change, list[str]] = {
    "date": [" ".join(MONTHS), " ".join(WEEKDAYS), "last next", "yesterday today tomorrow"],
    "unit": [
        "a.m. p.m.",
        "am pm",
        "second minute hour day week fortnight month year decade century",
        "hourly daily weekly monthly quarterly yearly",
        "hundred thousand million billion trillion",
    ],
    "figure": [
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "half third quarter fifth tenth",
        "once twice thrice",
        "doubled tripled quadrupled halved",
    ],
}
_DOUBTS = {"may", "might", "could", "if"}
_CERTAINTIES = {"will", "would", "must", "does", "did", "is", "are", "has", "have", "when"}
_DENYING_PREFIX = re.compile(r"(?:un|in|im|il|ir|dis|non)(\w{4,})")


def kind_of_change(claimed: str, stated: str) -> Change:
    these, those = _words(claimed), _words(stated)
    mine, theirs = these - those, those - these
    if any(denials_in(f"x {claimed}")) != any(denials_in(f"x {stated}")) or _is_prefixed(mine, theirs):
        return "negation"
    if amounts := _of_amounts(claimed, stated):
        return amounts
    for kind, sets in _RIVALS.items():
        if any(
            _singular(mine) & set(each.split()) and _singular(theirs) & set(each.split()) for each in sets
        ):
            return kind if _singular(mine) != _singular(theirs) else "wording"
    if any(are_opposites(one, other) for one in mine for other in theirs):
        return "direction"
    return "hedge" if theirs & _DOUBTS and mine & _CERTAINTIES and not mine & _DOUBTS else "wording"


def _words(text: str) -> set[str]:
    return {each.lower() for each in _WORD.findall(text)}


def _singular(words: set[str]) -> set[str]:
    return {each.removesuffix("s") for each in words}


def _is_prefixed(mine: set[str], theirs: set[str]) -> bool:
    pairs = ((mine, theirs), (theirs, mine))
    return any(
        (found := _DENYING_PREFIX.fullmatch(word)) and found[1] in others
        for words, others in pairs
        for word in words
    )


def _of_amounts(claimed: str, stated: str) -> Change | None:
    mine, theirs = numerals_in(claimed), numerals_in(stated)
    if not (mine and theirs):
        return None
    if [each.face for each in mine] != [each.face for each in theirs]:
        is_a_year = all(each.scale == 1 and 1500 < each.face < 2200 for each in (*mine, *theirs))
        return "date" if is_a_year and "," not in claimed else "figure"
    units = [[(each.unit, each.value) for each in quantities_in(text)] for text in (claimed, stated)]
    has_units = all(unit for each in units for unit, _ in each)
    is_rescaled = [each.scale for each in mine] != [each.scale for each in theirs]
    return "unit" if is_rescaled or (has_units and all(units) and units[0] != units[1]) else None
