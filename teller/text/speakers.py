"""Telling a speaker, such as "the city's police chief", from other words that can stand before "said"."""

import re

from teller.text.doubt import doubts
from teller.text.facts import MONTHS, WEEKDAYS
from teller.text.nouns import DOCUMENTS, can_speak, is_plural, singular
from teller.text.sentences import words

PRONOUNS = words("he she it they")
_MAX_WORDS = 12
_LINK = re.compile(r" (?:of|for|at|in|from|with|by|on) ")
_DETERMINERS = words("a an the his her its their one another")
# Any of these makes the words a clause, or dates what was said to a time that has passed.
_NEVER_IN_A_SPEAKER = words(
    """
    am is are was were be been being have has had do does did would can could might must shall should to
    but or so yet as than like because although though while when where why how what which whom whose that
    this these those there here then after before since once despite against about over under per
    i we you me him them he she it they my our your any anyone anybody anything someone something everyone
    said say says told tell tells think thinks believe believes insist insists hear hears heard hope hopes
    fear fears claim claims admit admits ask asks make makes made let lets
    earlier early initial previous original old outdated
    """
)
# Capitals at the start of a sentence do not make these names.
_NOT_NAMES = (
    words("some many most all both each others today yesterday tonight now still often sometimes instead")
    | MONTHS - words("april may june")
    | WEEKDAYS
)
_LOOKS_LIKE_A_VERB = re.compile(r"[a-z]{3,}(?:ed|ing|ly)|[a-z]{2,}[^sui'’]s")
_NOT_VERBS = words("acting leading ranking governing ruling housing polling shipping retired family daily")
_COMPOUNDING = words("news rights affairs arms sports operations communications customs services")


def is_speaker(phrase: str) -> bool:
    """Whether the phrase is plainly a name, or a noun phrase for a person, an organisation or a document."""
    if phrase.lower() in PRONOUNS:
        return True
    tokens = phrase.split()
    if not 0 < len(tokens) <= _MAX_WORDS or doubts(phrase) or re.search(r"[^\w\s’'.&/-]", phrase):
        return False
    if any(_rules_out(token, at) for at, token in enumerate(tokens)):
        return False
    first, *rest = _LINK.split(phrase)
    return _ends_in_a_source(first) and (not rest or _ends_in_a_source(rest[-1]))


def _rules_out(token: str, position: int) -> bool:
    if token.isupper() and len(token) > 1:
        return False
    if token in {"will", "may", "who"} or token.lower() in _NEVER_IN_A_SPEAKER or token == "Who":
        return True
    if position == 0 and token.lower() in words("in on at for from with by and"):
        return True
    known = token in _NOT_VERBS | _COMPOUNDING or can_speak(token)
    return bool(_LOOKS_LIKE_A_VERB.fullmatch(token)) and not known


def _ends_in_a_source(phrase: str) -> bool:
    last = phrase.split()[-1]
    is_name = any(letter.isupper() for letter in last) and last.lower() not in _NOT_NAMES | _DETERMINERS
    return (is_name and not re.search(r"['’]s$", last)) or can_speak(last)


def may_hide_a_clause(speaker: str) -> bool:
    """Whether the words could be two phrases, as they are in "The drug officials say causes cancer"."""
    first, *rest = speaker.split()
    return first.lower() in _DETERMINERS and len(rest) > 1 and rest[0].islower()


def pronouns_for(speaker: str) -> frozenset[str]:
    """The pronouns that could stand for the speaker in what is reported."""
    head = _LINK.split(speaker)[0].split()[-1]
    if singular(head) in DOCUMENTS:
        return frozenset()
    if head.lower() == "they" or (can_speak(head) and is_plural(head)):
        return words("they them their theirs themselves")
    return words("he him his himself she her hers herself it its itself they them their")


def as_written_mid_sentence(speaker: str) -> str:
    """Lowers an opening article. The "An" of the name An Wei stays."""
    first, _, rest = speaker.partition(" ")
    is_article = first == "The" or (first in {"A", "An"} and any(map(can_speak, rest.split())))
    return f"{first.lower()} {rest}" if is_article and rest else speaker
