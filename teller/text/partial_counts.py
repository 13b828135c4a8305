"""The words which show that a count is of some, and not of all: "including three children", "five more"."""

import re

from teller.text.amounts import Figure
from teller.text.counted import is_outcome
from teller.text.places import known_place
from teller.text.sentences import words
from teller.text.vocabulary import stem, words_after

# Reports count these apart from a whole toll. The first three stand for their synonyms too.
_SOME_OF_THEM = words(
    """pupil officer troops women civilian journalist firefighter foreigner national terrorist attacker
    militant gunmen suspect"""
)
_ANYONE = words("people passenger resident body") | {stem("lives")}
_PART_BEFORE = re.compile(
    r"""\b(?:includ(?:ing|es?|ed) | among\ (?:them|whom|the\ \w+)(?:\ (?:are|were))?,?
          | of\ (?:them|whom|those),? | another | additional | further | other | first | last | remaining
          | (?:remains|bodies)\ of)\ \Z""",
    re.VERBOSE | re.IGNORECASE,
)
_PART_AFTER = re.compile(
    r"""\ (?:more|new|additional|further|of\ (?:the|them|whom|those|its|his|her|their))\b
      | (?:\ (?!and\b)[a-z’'-]+){0,6}?\ (?:among|alone|critically|seriously|separately|in\ a\ separate)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_ADDITION_BEFORE = re.compile(r"\b(?:another|additional|further|extra)\ \Z", re.IGNORECASE)
_NUMBER = r"(?:\d{1,3}|one|two|three|four|five|six|seven|eight|nine|ten)"
_COUNT = rf"(?:{_NUMBER}|an?|his|her|their)"
_WORDS = r"(?:\ [\w’'-]+){1,3}"
_AND_BEFORE = re.compile(
    rf"(?:(?:\A[\w’'-]+|\b{_COUNT})(?:{_WORDS})?,?\ and|\b{_NUMBER}{_WORDS},)\ \Z", re.IGNORECASE
)
_AND_AFTER = re.compile(rf"(?P<own>{_WORDS})\ and\ {_COUNT}(?P<next>{_WORDS})")


def group_counted(figure: Figure) -> str:
    """The stem of "monks" in "five monks were killed". Empty when it may be anyone."""
    noun = figure.subject.noun
    return "" if noun in _ANYONE or is_outcome(noun) else noun


def is_a_subgroup(figure: Figure, sentence: str, end: int) -> bool:
    """Whether it counts such as children, officers or Britons, who are mostly some of a toll and not all."""
    names = [word for word in words_after(sentence, end)[:1] if word[0].isupper()]
    return figure.subject.noun in _SOME_OF_THEM or any(map(known_place, names))


def is_a_part(sentence: str, start: int, end: int) -> bool:
    """True of the figures in "including three children", "five more died" and "two of the dead"."""
    return bool(_PART_BEFORE.search(sentence, max(0, start - 40), start) or _PART_AFTER.match(sentence, end))


def is_an_addition(sentence: str, start: int, end: int) -> bool:
    """True of "$70bn more" and "another $70bn"."""
    before = _ADDITION_BEFORE.search(sentence, max(0, start - 12), start)
    return bool(before) or sentence.startswith(" more", end)


def is_one_of_a_list(sentence: str, start: int, end: int) -> bool:
    """True of both counts in "20 children and one adult died", and of neither in "12 dead and 13 missing"."""
    before, after = _AND_BEFORE.search(sentence, 0, start), _AND_AFTER.match(sentence, end)
    if before and not _has_an_outcome(before[0]) and not _follows_an_outcome(sentence, before.start()):
        return True
    if not after or _has_an_outcome(after["own"]):
        return False
    return not (_has_an_outcome(after["next"]) and _follows_an_outcome(sentence, start))


def _has_an_outcome(text: str) -> bool:
    return any(map(is_outcome, text.replace(",", "").split()))


def _follows_an_outcome(sentence: str, start: int) -> bool:
    return any(map(is_outcome, sentence[:start].split()[-3:]))
