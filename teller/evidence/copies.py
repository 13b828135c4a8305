"""Telling when one text is a copy of another, so that an article is never its own evidence."""

import re

from teller.text.facts import facts_of

_SHINGLE_WORDS = 4
# Below this, a shared sentence is two writers stating one fact, not one copying the other.
_FEWEST_SHINGLES = 15
_FEWEST_HEADLINE_WORDS = 5
_COPIED_SHARE = 0.6
_SAME_PASSAGE_SHARE = 0.8

Shingles = frozenset[tuple[str, ...]]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def shingles(text: str) -> Shingles:
    tokens = _words(text)
    starts = range(max(1, len(tokens) - _SHINGLE_WORDS + 1))
    return frozenset(tuple(tokens[start : start + _SHINGLE_WORDS]) for start in starts)


def is_copy(one: Shingles, other: Shingles) -> bool:
    """Most of the shorter text is in the longer: a reprint, a wire copy, or a summary cut from it."""
    shorter = min(len(one), len(other))
    return one == other or (shorter >= _FEWEST_SHINGLES and len(one & other) >= _COPIED_SHARE * shorter)


def same_headline(one: str, other: str) -> bool:
    """Short titles, such as "Council budget", are shared by chance."""
    return len(_words(one)) >= _FEWEST_HEADLINE_WORDS and _words(one) == _words(other)


def says_the_same(one: str, other: str) -> bool:
    """Two passages that are one voice. A changed figure or negation makes them two."""
    if _crux(one) != _crux(other):
        return False
    these, those = shingles(one), shingles(other)
    return len(these & those) >= _SAME_PASSAGE_SHARE * len(these | those)


def _crux(text: str) -> tuple[tuple[str, ...], list[str], int]:
    facts = facts_of(text)
    return facts.figures, [date for date in facts.dates if date.isdigit()], facts.negations
