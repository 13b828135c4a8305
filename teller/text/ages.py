"""Whose age a sentence gives."""

import re

from teller.text.terms import Term, names_in

_AFTER_A_NAME = re.compile(
    r"\s?(?:,|\(|,?\ (?:who\ (?:is|was)|aged?|is|was))(?:\ aged?|\ an?)?\ ?", re.VERBOSE
)
_BEFORE_A_NAME = re.compile(r"\ (?:(?!of|in|at|from|by|and|to|near|for|with)[a-z]+(?<!ed)\ )?")
_OF_THE_DEAD = re.compile(r"\b(?:die[sd]|dead|passe[sd]\ away)\b[^,;]{0,50}\Z", re.IGNORECASE)
_HELD = re.compile(r"\b(?:arrest\w*|charged?|detained|suspects?|accused|jailed|sentenced)\b", re.IGNORECASE)
_WAS = re.compile(r"S?[Hh]e was \d+\.")
_SEXES = re.compile(r"\b(?:(?P<male>man|boy)|(?P<female>woman|girl))\b", re.IGNORECASE)


def aged_person(sentence: str, start: int, end: int, headline: str) -> frozenset[str]:
    """The keys of the name in "Ann Lee, 34", "34-year-old Lee" or "Ann Lee dies at 34". Empty if unnamed.

    The dead are often described at length, so their age goes with every name before it or in the headline.
    """
    if _WAS.fullmatch(sentence):
        return _keys(_people(headline))
    people = _people(sentence)
    beside = [
        name
        for name in people
        if _AFTER_A_NAME.fullmatch(sentence, name[-1].end, start)
        or (sentence[end - 3 : end] == "old" and _BEFORE_A_NAME.fullmatch(sentence, end, name[0].start))
    ]
    if not beside and (death := _OF_THE_DEAD.search(sentence, 0, start)):
        return _keys([name for name in people if name[-1].end <= death.start()] + _people(headline))
    return _keys(beside[:1])


def is_age_at_death(sentence: str, start: int) -> bool:
    return bool(_WAS.fullmatch(sentence) or _OF_THE_DEAD.search(sentence, 0, start))


def sex_beside(sentence: str, start: int, end: int) -> str:
    """For "a man, 34" or "a 34-year-old man" it is "male". It may also be "female", or empty."""
    found = _SEXES.search(sentence, max(0, start - 12), end + 16)
    return (found and found.lastgroup) or ""


def _people(text: str) -> list[tuple[Term, ...]]:
    return [name for name in names_in(text) if name[0].kind == "name"]


def _keys(names: list[tuple[Term, ...]]) -> frozenset[str]:
    return frozenset(term.key for name in names for term in name[-2:])


def is_a_suspects(sentence: str, start: int, end: int) -> bool:
    """Whether the age is that of someone who was arrested or charged, as against their victim's."""
    return bool(_HELD.search(sentence, max(0, start - 25), end + 45))
