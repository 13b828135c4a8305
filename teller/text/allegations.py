"""Telling a sentence that asserts a thing from one that reports it as alleged, denied, feared or possible."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from teller.text.nouns import BODIES, DOCUMENTS, singular
from teller.text.sentences import words

# Each covers the rest of its clause.
_OPENERS = {
    "alleged": r"""
        alleg(?:e[sd]?|ing|ations?) | accus(?:e[sd]?|ing|ations?)
      | (?:suspected|suspicion)\ of | suspects?\ that
      | claim(?:s|ed|ing)?(?!\ (?:the\ |\w+\ ){0,3}(?:lives|victory|title|gold|win|responsibility)\b)
        (?!\ (?:for|of|rose|fell|were|are)\b)
      | charged\ with | blam(?:e[sd]|ing) | insist(?:s|ed)? | purport\w+
    """,
    "denied": r"den(?:y|ies|ied|ying)(?!\ (?:entry|bail|access|an?\b|permission)) | disput(?:es|ed)\ that",
    "feared": r"fear(?:s|ed|ing)? | (?:concerns?|worr(?:y|ies|ied))\ that",
    "rumoured": r"""
        rumou?r(?:s|ed)? | speculat\w+ | unconfirmed | unverified
      | (?:said|believed|understood|thought|reported|tipped|predicted|appears?|appeared|seems?)
        \ to\ (?!the\b|an?\b)
      | (?:believed|thought|reported)\ (?:dead|killed|wounded|injured|captured|arrested)
      | reports\ (?:of|that|say|said|suggest\w*|claim\w*)
      | (?:sources?|media|insiders?)\ (?:says?|said|reports?|reported)
    """,
    "asked": r"whether | (?:prob|investigat|examin)\w+\ (?:if|claims?|reports?)",
}
# Each covers its whole clause, the subject included.
_QUALIFIERS = {
    "alleged": r"allegedly | supposedly | purportedly",
    "rumoured": r"reportedly | apparently",
}
# A paper's "may" is its way of stating a finding. A headline's is a guess.
_GUESS = re.compile(r"\b(?:may|May (?:Have|Be)|(?i:might|could(?! not)|possibly|probably))\b")
# "Texas town in quarantine: story is a hoax" has every word of the hoax.
_DEBUNKING = re.compile(
    r"""\b(?:hoax(?:es)? | debunk\w* | fake[\ -](?:news|reports?|story|stories)
      | (?:is|are|was|were|it['’]s|totally)\ (?:\w+ly\ |an?\ |all\ |complete\ ){0,3}
        (?:fake|false(?![\ -](?:positive|negative|alarm))|untrue|bogus|fabricat(?:ed|ion)|made[\ -]up(?!\ of))
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_NEGATED = re.compile(r"\b(?:not|never|no)\ (?!real|true)|n['’]t\ (?!real|true)", re.IGNORECASE)
_TAG = re.compile(
    r"""(?:[:,(]|\ [-–—]+)\ ?(?:(?:a|per|new|local|state|\w+(?=\ media))\ )?
        (?:reports?|rumou?rs?|sources?|claims?|analysts?|media|it\ is\ (?:claimed|alleged))
        (?:\ (?:says?|said|claims?|suggests?|reports?|reported))?\W*\Z
      | ,\ (?:\w+\ ){1,3}understands\W*\Z
      | \A\W*(?:\w+\ ){0,2}(?:media|sources?|rumou?rs?):
      | \A\W*(?:reports?|claim):
      | \b(?:alleges|alleged|claims|claimed|fears?)\W*\Z
      | \baccording\ to\ (?:\w+\ ){0,2}(?:reports|rumou?rs|sources|media)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_MARKS = [
    (kind, re.compile(rf"\b(?:{pattern})\b", re.VERBOSE | re.IGNORECASE), marks is _QUALIFIERS)
    for marks in (_OPENERS, _QUALIFIERS)
    for kind, pattern in marks.items()
]
_CLAUSE_END = re.compile(
    r";|\s[-–—]+\s|,\s(?:but|and|as|while|which|who|though|although)\b|\s(?:but|after|as|amid)\s|\sand\s(?=[a-z]+s\s[A-Z])"
)
_SAYS = re.compile(r"\b(?:says?|said|warns?|warned|argue[sd]|tells?|told)\b(?! to\b)", re.IGNORECASE)
_SPEAKS = re.compile(r"\b(?:announce|urge|vow|threaten|demand|promise|pledge|declare|call)(?:s|d|ed)\b")
_TRAILING_SPEAKER = re.compile(
    r",[\"”’']? (?P<who>[^,]{2,60}? (?:says?|said)|(?:says?|said) [^,]{2,60})\W*\Z"
)
# Their word is how a fact is known. That of a politician, a state or a party to a dispute is a claim.
_WITNESSES = words(
    """official officer authorities researcher scientist expert doctor medic rescuer firefighter coroner judge
    prosecutor forecaster spokesman spokeswoman spokesperson sheriff mayor governor economist family agent
    author professor dr prof publicist who un cdc nasa ons bls eurostat imf oecd ecb fda nhs usgs noaa
    unicef unhcr iaea"""
)
_PARTIES = words(
    "party campaign group media source news newspaper outlet site website coalition lawsuit complaint"
)
_AUTHORITIES = (BODIES | DOCUMENTS | _WITNESSES) - _PARTIES


@dataclass(frozen=True)
class Unasserted:
    """A stretch of a sentence that its writer does not vouch for."""

    kind: str
    start: int
    end: int


def unasserted_in(sentence: str) -> list[Unasserted]:
    found = list(_spans(sentence))
    if sentence.rstrip("\"”’') ").endswith("?"):
        found.append(Unasserted("asked", 0, len(sentence)))
    if _DEBUNKING.search(sentence) and not _NEGATED.search(sentence):
        found.append(Unasserted("denied", 0, len(sentence)))
    if _TAG.search(sentence) or (_GUESS.search(sentence) and not sentence.rstrip("\"”’') ").endswith(".")):
        found.append(Unasserted("rumoured", 0, len(sentence)))
    return found + list(_said(sentence))


def _spans(sentence: str) -> Iterator[Unasserted]:
    for kind, pattern, covers_subject in _MARKS:
        for mark in pattern.finditer(sentence):
            if mark[0] == "reports that" and _names_an_authority(sentence[: mark.start()]):
                continue
            before = [each.end() for each in _CLAUSE_END.finditer(sentence, 0, mark.start())]
            # In "40 feared dead" and "Lee is said to own it", the subject is part of what is reported.
            is_passive = (
                mark[0].lower().startswith(("feared", "said", "believed", "thought", "rumo", "reported"))
            )
            start = max(before, default=0) if covers_subject or is_passive else mark.start()
            yield Unasserted(kind, start, _clause_end(sentence, mark.end()))


def _said(sentence: str) -> Iterator[Unasserted]:
    if trailing := _TRAILING_SPEAKER.search(sentence):
        if not _is_authority(trailing["who"]):
            yield Unasserted("said", 0, trailing.start())
    elif (verb := _SAYS.search(sentence)) and not _is_authority(sentence[: verb.start()]):
        yield Unasserted("said", verb.start(), _clause_end(sentence, verb.end()))


def tells_who_said(sentence: str) -> bool:
    return bool(_SAYS.search(sentence) or _SPEAKS.search(sentence))


def _clause_end(sentence: str, position: int) -> int:
    found = _CLAUSE_END.search(sentence, position)
    return found.start() if found else len(sentence)


def _is_authority(speaker: str) -> bool:
    """An unnamed speaker, such as "it" or "she", is given the benefit of the doubt."""
    found = re.findall(r"[^\W\d_]+", speaker)
    is_named = any(
        word[0].isupper() and word.lower() not in ("he", "she", "it", "they", "the") for word in found
    )
    return not is_named or any({word.lower(), singular(word.lower())} & _AUTHORITIES for word in found)


def _names_an_authority(before: str) -> bool:
    """True before the verb in "the ministry reports that", not before the noun in "denied reports that"."""
    return not _AUTHORITIES.isdisjoint(before.lower().split()[-1:])
