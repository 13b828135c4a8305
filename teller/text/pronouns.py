"""Words that point to something outside their sentence."""

import re

from teller.text.facts import MONTHS, facts_of

_PERSON = re.compile(r"(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)(?= )(?! (?:[A-Z]|who\b|or\b|and\b))")
_FIRST_PERSON = re.compile(r"(?<!War )\bI\b(?![-.])|\b(?:[Ww]e|[Oo]urs?|[Mm]y|me|us|myself|ourselves)\b")
_POINTS_BACK = re.compile(
    rf"""
    # A short opening phrase may come first: "On arrival, he ...".
    ["“‘']?(?:
        [A-Z]?[^A-Z,]{{1,40}},\  | On\ \w+day,?[ ]
        | (?:In|Last|Earlier)\ (?:{"|".join(MONTHS).title()}|\w+day),[ ]
    )?
    (?i:
        it\b(?!\ (?:is|was|takes|costs)\ (?:\w+\ ){{1,4}}(?:to|that)\b)
        | (?:they|their|its|he|she|his|her|these|such)\b
        | th(?:is|at)\b(?!\ (?:year|month|week|summer|winter|spring|autumn|morning)\b)
        | those\b(?!\ (?:who|with|aged|in)\b)
        | both\ (?:are|were|have|had)\b
        | the\ (?:latter|former\ (?:is|was))\b
        | (?:\w+\ ){{1,2}}of\ (?:them|these|those)\b
    )
    """,
    re.VERBOSE,
)
_QUOTES_A_PRONOUN = re.compile(r"""["“][^"“”]*["”] (?:s?he|they) (?:\w+ )?(?:said|says|added|wrote|told)\b""")
_THE_SPEAKERS_OWN = re.compile(r"(?:\S+ ){0,2}?the (?:company|firm|group|agency)\b", re.IGNORECASE)
_EMPTY_IT = re.compile(r"\bit (?:is|was) (?:\w+ ){1,2}(?:to|that)\b", re.IGNORECASE)


def opening_pronoun(sentence: str) -> str | None:
    """The he, she, his or her that opens the sentence, unless it is part of a title like "His Majesty"."""
    found = _PERSON.match(sentence)
    return found[0] if found else None


def with_name(sentence: str, pronoun: str, name: str) -> str:
    """The sentence with the name in place of the pronoun that opens it."""
    return name + ("'s" if pronoun.lower() in {"his", "her"} else "") + sentence[len(pronoun) :]


def is_in_first_person(text: str) -> bool:
    return bool(_FIRST_PERSON.search(text))


def points_back(sentence: str) -> bool:
    """Whether the sentence's subject is something named before it."""
    return bool(_POINTS_BACK.match(sentence) or _QUOTES_A_PRONOUN.match(sentence))


def may_mean_the_speaker(statement: str, pronouns: frozenset[str]) -> bool:
    """Whether a reported statement holds one of the speaker's pronouns, and so would change without them.

    "Russia hit its power plants" is not what is meant by "Ukraine says Russia hit its power plants".
    """
    used = set(re.findall(r"[a-z]+", _EMPTY_IT.sub("", statement).lower()))
    return bool(used & pronouns or _THE_SPEAKERS_OWN.match(statement))


def as_quotation(statement: str, speaker: str) -> str:
    return f'{speaker} said: "{statement}"'


def added_words(claim: str, wording: str) -> frozenset[str]:
    """The stems that a claim took from other sentences than its own."""
    return facts_of(claim).stems - facts_of(wording).stems - {"said"}
