"""Telling when a document's title is a statement to be read with its text, or the name of a record."""

import re

from teller.text.facts import facts_of
from teller.text.lexicon import verb_form
from teller.text.sentences import words

_FEWEST_WORDS = 4
_FEWEST_ADDED = 2
_NEARLY_ALL = 0.75
_RECORDS = words(
    """minutes report bulletin results statistics budget survey census review audit register guidance
    factsheet handbook summary notice agenda findings data figures faq"""
)
_LONGEST_NAME = 10


def adds_to(title: str, text: str, claim: str) -> bool:
    """Whether the title has words of the claim that the text lacks. A question states nothing.

    One word is enough where the title is nearly the claim itself.
    """
    if len(title.split()) < _FEWEST_WORDS or "?" in title:
        return False
    claimed = facts_of(claim).stems
    shared = facts_of(title).stems & claimed
    fewest = 1 if len(shared) >= max(_FEWEST_WORDS, _NEARLY_ALL * len(claimed)) else _FEWEST_ADDED
    return len(shared - facts_of(text).stems) >= fewest


def with_headline(title: str | None, text: str, claim: str) -> str:
    """The text, after its title where that adds to it."""
    return f"{title.rstrip('.')}. {text}" if title and adds_to(title, text, claim) else text


def names_a_record(title: str) -> bool:
    """True of "Minutes of the finance committee", and not of a headline such as "Report finds waste"."""
    found = re.findall(r"[^\W\d_]+", title.lower())
    has_verb = any(verb_form(word) for word in found[1:] if word not in _RECORDS)
    return (
        not _RECORDS.isdisjoint(found) and len(found) <= _LONGEST_NAME and not has_verb and "?" not in title
    )
