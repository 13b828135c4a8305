"""Splitting a sentence that states two facts, so that each can be checked alone."""

import re
from functools import lru_cache

from teller.text.allegations import tells_who_said, unasserted_in
from teller.text.clauses import has_auxiliary
from teller.text.doubt import doubts
from teller.text.lexicon import lemmas, verb_form
from teller.text.quotations import quoted_spans
from teller.text.sentences import words
from teller.text.terms import terms_in

_JOINT = re.compile(r";\s|,?\s(?:and|but)\s|,\s(?:while|whereas)\s|,?\sas\s(?=[A-Z])")
_SUBORDINATE = re.compile(r"\b(?:that|which|who|whose|when|where|after|before|because|between|both|as|to)\b")
_AUXILIARIES = words("is are was were has have had will")
_PRONOUNS = words("it he she they")
_POINTING = words("its his her their this that these those them him")
_FEWEST_TERMS = 2


@lru_cache(maxsize=4096)
def parts_of(sentence: str) -> tuple[str, ...]:
    """Two statements in the sentence's own words, or none where it is not plainly two."""
    text = sentence.strip().rstrip(".")
    if tells_who_said(text) or unasserted_in(text) or quoted_spans(text):
        return ()
    for joint in _JOINT.finditer(text):
        if found := _two_headlines(text, joint) if joint[0].endswith(" as ") else _two_clauses(text, joint):
            return found
    return ()


def _two_headlines(text: str, joint: re.Match[str]) -> tuple[str, ...]:
    """A headline such as "Oil jumps as Iran shuts strait", where each half has a subject and a verb."""
    halves = text[: joint.start()], text[joint.end() :]
    are_clauses = all(
        any(word.islower() and verb_form(word) for word in half.split()[1:5]) for half in halves
    )
    return (
        tuple(f"{half}." for half in halves) if are_clauses and not _POINTING & set(halves[1].split()) else ()
    )


def _two_clauses(text: str, joint: re.Match[str]) -> tuple[str, ...]:
    first, rest = text[: joint.start()].rstrip(" -–—"), text[joint.end() :]
    verb = _verb_at(first.split())
    if not verb or min(len(terms_in(first)), len(terms_in(rest))) < _FEWEST_TERMS:
        return ()
    second = _second(first, verb, rest, joint[0])
    return (f"{first}.", f"{second[0].upper()}{second[1:]}.") if second else ()


def _second(first: str, verb: int, rest: str, joint: str) -> str | None:
    before, after = first.split(), rest.split()
    subject = " ".join(before[:verb])
    # In "lettuce supplied by Acme and sold in Ohio" the verbs only describe the subject.
    if doubts(subject) or _SUBORDINATE.search(subject) or before[verb + 1 : verb + 2] in (["by"], ["as"]):
        return None
    if after[0] in _PRONOUNS and len(after) > 1:
        after = after[1:]
    elif not _is_verb(after[0]):
        return rest if _stands_alone(first, rest, joint) else None
    if subject.endswith(",") or (after[0] not in _AUXILIARIES and has_auxiliary(rest)):
        return None
    if _SUBORDINATE.search(re.sub(r"\bto (?=[\d$£€])", "", " ".join(before[verb:]))):
        return None
    if after[0] in _AUXILIARIES:
        return " ".join([subject, *after])
    if before[verb] not in _AUXILIARIES:
        return " ".join([subject, *after]) if verb_form(after[0]) == verb_form(before[verb]) else None
    # "Was sacked and fled" shares no auxiliary, and "has killed 4 and injured 9" does.
    is_perfect = before[verb] in ("has", "have", "had") and before[verb + 1 : verb + 2] not in (
        ["been"],
        ["not"],
    )
    return " ".join([subject, before[verb], *after]) if is_perfect and verb_form(after[0]) == "past" else None


def _stands_alone(first: str, rest: str, joint: str) -> bool:
    """A bare "and" mostly joins nouns, as in "a power and water plant was hit", unless a count follows it."""
    after = rest.split()
    verb = _verb_at(after)
    if not verb or _POINTING & set(after) or _SUBORDINATE.search(" ".join(after[:verb])):
        return False
    if (
        after[0] in ("then", "later", "also")
        or after[0].endswith("ing")
        or after[verb + 1 : verb + 2] == ["to"]
    ):
        return False
    is_count = any(term.kind == "number" and len(rest[: term.start].split()) <= 2 for term in terms_in(rest))
    return (joint != " and " or is_count) and not (joint == ", and " and first.count(",") > 1)


def _verb_at(tokens: list[str]) -> int | None:
    """The first auxiliary, or else the first plain verb, after a subject of at least one word."""
    found = [
        at
        for at, word in enumerate(tokens)
        if at and _is_verb(word) and tokens[at - 1].lower() not in ("the", "a")
    ]
    return next((at for at in found if tokens[at] in _AUXILIARIES), found[0] if found else None)


def _is_verb(word: str) -> bool:
    """A word such as "strikes" is as often a noun, so it does not count."""
    form = verb_form(word) if word.islower() else None
    is_plain = form == "past" or (
        form == "present" and ("NOUN" not in lemmas(word) or word in ("kills", "wins"))
    )
    return word in _AUXILIARIES or is_plain
