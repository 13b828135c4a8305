"""The classes of English words that the readers of figures, dates and facts share."""

import re
from functools import lru_cache

from teller.text.sentences import words

MONTH_NAMES = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
MONTHS = frozenset(MONTH_NAMES)
WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday")
FUNCTION_WORDS = words(
    """a an the and or but of in on at to for from by with as is are was were be been being has have had do
    does did that which who it its their his her he she they we i you our this these those there than then so
    also after before during while when since about some more most many all not no if into over under"""
)
# Words that cannot be part of a noun phrase such as "40 rural schools".
PHRASE_ENDS = FUNCTION_WORDS | words(
    """will would can could may might must should shall where whose whom what how why because though although
    until unless whilst whereas despite against between among across along around through throughout within
    without near per via versus vs plus minus up down off out above below behind ahead beyond towards toward
    onto upon like including compared according respectively each every both either nor such only just even
    still now ago later earlier last next today yesterday tomorrow overnight here them him us me my your less
    fewer apiece already again ever never always worldwide nationwide overall alone said says say due amid
    following outside inside aboard higher lower yet once instead"""
)
# A number after one of these is a name: "Route 40", "type 2".
NAMING_WORDS = words(
    """route highway interstate motorway junction exit flight gate terminal platform pier room ward section
    article chapter clause paragraph schedule title amendment proposition resolution rule page figure table
    row line block zone district precinct unit phase stage type category class grade level tier band group
    version model series season episode part act volume issue number no round game week day year lap channel
    formula apollo boeing airbus windows iphone playstation xbox covid ftse nasdaq nikkei stoxx dax cac
    russell fortune ligue iso"""
)
_IRREGULAR_PLURALS = words(
    """people children men women staff police personnel crew cattle sheep deer fish aircraft livestock
    feet teeth mice geese clergy youth"""
)
_IRREGULAR_PAST = words(
    """fell rose grew came went took gave got made left lost won met paid sold bought built sent spent held
    kept led ran fled found told saw became began broke brought caught chose drew drove flew fought hit hurt
    cut put set shot shut struck stood sank sought swept threw wrote"""
)
_IRREGULAR_PARTICIPLES = words(
    """been fallen risen grown come gone taken given got made left lost won met paid sold bought built sent
    spent held kept led run fled found told seen become begun broken brought caught chosen drawn driven flown
    fought hit hurt cut put set shot shut struck stood sunk sought swept thrown written said done known shown
    stolen spoken frozen hidden beaten withdrawn shrunk quit had"""
)
_WORD_BEFORE = re.compile(r"([^\W\d_][\w&'’-]*)\.?\s\Z")
_WORDS_AFTER = re.compile(r"(?:\s[\u200b-\u200d\u2060]?(?:(?:[A-Z]\.){2,3}|[^\W\d_][\w'’-]{0,30})){0,6}")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]{3,}")


@lru_cache(maxsize=50_000)
def stem(token: str) -> str:
    """Only inflections go, so that Austria and Australia, or Niger and Nigeria, stay apart."""
    for ending in ("ing", "ed", "es", "s", "e"):
        if token.endswith(ending) and len(token) - len(ending) >= 3:
            return token.removesuffix(ending)
    return token


def is_plural(word: str) -> bool:
    """Judged by the ending alone, so a verb such as "crashes" passes too."""
    word = word.lower()
    regular = len(word) > 2 and word[-1] == "s" and not word.endswith(("ss", "us", "is", "'s", "’s"))
    return word in _IRREGULAR_PLURALS or (regular and word not in PHRASE_ENDS)


def is_past(word: str) -> bool:
    return word in _IRREGULAR_PAST or _has_past_ending(word)


def is_participle(word: str) -> bool:
    return word in _IRREGULAR_PARTICIPLES or _has_past_ending(word)


def _has_past_ending(word: str) -> bool:
    return len(word) > 3 and word.endswith("ed") and word not in ("speed", "seed", "need", "hundred")


def word_before(text: str, position: int) -> str:
    """The word that ends one space before `position`, or "" when anything else stands there."""
    found = _WORD_BEFORE.search(text, max(0, position - 24), position)
    return found[1] if found and (found[0][-2] != "." or len(found[1]) <= 4) else ""


def words_after(text: str, position: int) -> list[str]:
    """Up to six words that follow `position`, as far as the next punctuation mark or digit."""
    found = _WORDS_AFTER.match(text, position)
    return found[0].split() if found else []


def capitalised_words(text: str) -> set[str]:
    """The words that may be names. Those of under four letters seldom are."""
    return set(_CAPITALISED.findall(text))
