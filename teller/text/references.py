"""The words by which a claim leans on its article: "the company", "him", "there", "on Tuesday"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from teller.text.lexicon import is_common_word
from teller.text.names import mentions_in
from teller.text.nouns import is_person_noun, singular
from teller.text.numerals import NUMBERS
from teller.text.sentences import words
from teller.text.vocabulary import MONTH_NAMES, MONTHS, PHRASE_ENDS, WEEKDAYS, is_past, stem

TimeSpan = Literal["day", "week", "month", "year"]

_MONTH = "|".join(name.title() for name in MONTH_NAMES)
_RELATIVE_TIMES: dict[TimeSpan, re.Pattern[str]] = {
    "day": re.compile(
        r"""(?i)\b(?:
            (?:mon|tues|wednes|thurs|fri|satur|sun)day(?!,?\ (?:\d|[a-z]{3,9}\.?\ \d+,?\ \d{4}))
            | yesterday | today | tonight | tomorrow | overnight | last\ night
            | this\ (?:morning|afternoon|evening) | (?:hours?|days?)\ ago
        )\b""",
        re.VERBOSE,
    ),
    "week": re.compile(
        r"(?i)\b(?:(?:last|this|next|past|the)\ weekend|(?:last|this|next) week|weeks? ago)\b"
    ),
    "month": re.compile(r"(?i)\b(?:(?:last|this|next) month|months? ago|so far|currently|now|latest)\b"),
    "year": re.compile(
        rf"""\b(?:
            (?i:(?:last|this|next)\ (?:year|season|spring|summer|autumn|fall|winter|quarter) | years?\ ago)
            | (?i:in|since|last|on|by|until)\ (?:\d\d?\ )?(?:{_MONTH})\b(?!(?:\ \d\d?)?,?\ (?:of\ )?\d{{4}})
        )\b""",
        re.VERBOSE,
    ),
}
_WORD = re.compile(r"[\w'’$£€.-]*\w|[^\w\s]")
# These need no article to be understood.
_KNOWN_TO_ALL = words(
    """
    world sun moon earth planet internet public economy environment climate past future time way end start top
    poor rich elderly media press military air sea ground weather death right left brain heart body skin blood
    first second third last next day week weekend month year spring summer autumn fall winter morning night
    century decade north south east west age rest average number use risk coronavirus pandemic
    """
)
_RENAMES = words("company firm group agency party club city state country nation")
_SINGLES_OUT = re.compile(r"\w{3,}est|most|best|worst|only|first")
_RESTRICTS = re.compile(
    rf"""
    \ (?:of|that|who|whose|which|where|between|known|called|named)\b | \ [A-Z] | ,\ [A-Z]\w+\ [A-Z]\w+,
    | \ (?:in|at|on|for|from|against|over|by|with|to|near)\ (?:the\ )?(?!{_MONTH}|\w+day)[A-Z]
    | \ to\ (?!the\b|an?\b)[a-z]
    """,
    re.VERBOSE,
)
_POINTING = re.compile(
    r"""
    \b(?:[Tt]his|[Tt]hese|[Tt]hose|[Ss]uch(?:\ an?)?|(?<=\b(?:of|in|on|at|to|by)\ )that|^That)
    \ (?!(?:as|who|that|with|in|of|aged|under|over|year|month|week|weekend|morning|spring|summer|winter)\b)
    [a-z]
    | \b(?:[Tt]he\ (?:same|other|two|three|latter)|^(?:Other|Another|Both|Others|Neither))\ \w
    | ^All\ (?:three|four|five)\b | ^(?:One|Two|Another|Some|Many|Most)(?=,|\ (?:was|were|is|are|said|had)\b)
    | \b(?:[Aa]t\ the\ time(?!\ of)|(?:day|week|month|year|hour|minute)s?\ (?:earlier|later|before,))
    | ^\w+\ (?:this|that),
    """,
    re.VERBOSE,
)
_PERSON = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er|him)\b")
_NAME_FOLLOWS_WITHIN = 30
_GROUP = re.compile(r"\b(?:[Tt]hey|them|[Tt]heir)\b")
_THING = re.compile(r"\b[Ii]ts?\b(?!(?: (?:is|was)|['’]s) (?:\w+ ){1,3}(?:to|that)\b)")
_REPORTS = re.compile(r"(?:announce|claim|confirm|admit|insist|warn|believe)(?:s|e?d)?|denie[sd]")
_PLACE = re.compile(
    r"\b(?:here|there)\b(?!['’]| (?:\w+ )?(?:is|are|was|were|has|have|had|will|would|be|been|remains?)\b)"
)
_GOES_ON = re.compile(r"\b(?:also|instead|likewise|similar(?:ly)?|then|later|did so|as well(?! as))\b")
_YEAR = re.compile(r"\b(?:in|of|since|during|by|from|,) ?(?:\w+ ){0,2}(?:1[5-9]|20)\d\d\b", re.IGNORECASE)
_HOLDS_IN_GENERAL = re.compile(
    r"""
    ^(?!(?:The|An?|Police|One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten|Dozens|Hundreds|Thousands)\ |\d+\ )
    (?:[\w'’-]+\ ){1,6}?(?:(?:do|does)\ not\ |(?:don|doesn)['’]t\ )?(?:
        (?:cause|contain|cure|prevent|reduce|increase|lower|protect|weaken|improve|alter|boost)s?
        | spreads | can | cannot
        # What happens only once.
        | invented | founded | (?:was|were)\ (?:not\ )?(?:born|invented|founded|created|faked)
        | (?:is|are)\ (?:not\ )?(?:
            safe | unsafe | effective | harmless | toxic | (?:linked|immune)\ to | caused\ by
            | made\ (?:of|from) | an?\ (?:hoax|cure|myth)
            | (?:(?:more|less)\ )?\w+\ than | (?:more|less)\ likely
        )
    )\b
    """,
    re.VERBOSE,
)
_NEWS_OF_THE_DAY = re.compile(r"\b(?:ha(?:s|ve)|after|amid|as)\b")
_IN_A_PLACE = re.compile(
    rf"\b(?:in|at|near|across|off) (?:the )?(?:[a-z]+ern |central )?(?!{_MONTH}|\w+day)[A-Z]"
)


@dataclass(frozen=True)
class LooseEnd:
    kind: Literal["pronoun", "thing", "sequel"]
    head: str
    """For a thing, the stem of its noun."""


@lru_cache(maxsize=4096)
def loose_ends(claim: str) -> tuple[LooseEnd, ...]:
    """What the claim points to and does not name. It is judged by shape, and is sometimes wrong."""
    sequels = [LooseEnd("sequel", "") for found in _GOES_ON.finditer(claim) if not _has_clause(claim, found)]
    return (*_pronouns(claim), *_things(claim), *sequels)


def relative_time(claim: str) -> TimeSpan | None:
    """How soon the claim's words come to mean another time: "yesterday" in a day, "last year" in a year."""
    return next((span for span, pattern in _RELATIVE_TIMES.items() if pattern.search(claim)), None)


def bare_surnames(claim: str, article: str) -> set[str]:
    """The stems of the surnames that stand without the first name that the article gives them."""
    surnames = _surnames(article)
    named = mentions_in(claim)
    in_full = {each.name.split()[-1] for each in named if " " in each.name}
    return {
        stem(each.name.lower()) for each in named if each.name in surnames - in_full and each.may_be_a_person
    }


@lru_cache(maxsize=8)
def _surnames(article: str) -> frozenset[str]:
    return frozenset(each.name.split()[-1] for each in mentions_in(article) if each.is_full_name)


def proper_names(text: str) -> set[str]:
    """The stems of its names. Where any word would have a capital, one that is in the dictionary is none."""
    found = set()
    for sentence in re.split(r"(?<=[a-z]{2}[.!?:])\W* |\n", text):
        tokens = re.findall(r"[^\W\d_][\w-]*", sentence)
        long = [token for token in tokens[1:] if len(token) > 3]
        if len(long) < 3 or any(token.islower() for token in long):
            found |= {token for token in tokens[1:] if token[0].isupper() and len(token) > 1}
        found |= {token for token in tokens if token[0].isupper() and _is_a_name(token)}
    lowered = {name.lower() for name in found} - WEEKDAYS - MONTHS - PHRASE_ENDS - set(NUMBERS)
    return {stem(name) for name in lowered if not is_person_noun(name)}


def names_its_setting(claim: str) -> bool:
    """Whether the claim says where it happened, or names at least two of those involved."""
    if any(each.kind == "pronoun" for each in loose_ends(claim)):
        return False
    names = [
        each
        for each in mentions_in(claim)
        if proper_names(f"of {each.name}") and (each.start or _is_a_name(each.name))
    ]
    return bool(proper_names(claim)) and (bool(_IN_A_PLACE.search(claim)) or len(names) > 1)


def is_timeless(claim: str) -> bool:
    """Whether the words mean the same in any article on any day, as "Garlic cures flu" does."""
    if relative_time(claim):
        return False
    if loose_ends(claim):
        return False
    is_dated = _YEAR.search(claim) and proper_names(claim)
    return bool(is_dated or (_HOLDS_IN_GENERAL.match(claim) and not _NEWS_OF_THE_DAY.search(claim)))


def _has_clause(claim: str, found: re.Match[str]) -> bool:
    """Whether enough comes before a word for it to point there."""
    return bool(re.search(r", (?:and|but|who|which)\b|[;—]", claim[: found.start()]))


def _pronouns(claim: str) -> Iterator[LooseEnd]:
    # Whoever is quoted is not the "he" of the quotation.
    claim = claim.rpartition(' said: "')[2]
    if found := _PERSON.search(claim):
        # In "After losing her job, Ann Lee moved" the name follows.
        comma = claim.find(", ")
        before = claim[: comma + _NAME_FOLLOWS_WITHIN if comma > found.start() else found.start()]
        is_named = any(
            each.may_be_a_person and (each.start or _is_a_name(each.name)) for each in mentions_in(before)
        )
        if not (is_named or any(map(is_person_noun, re.findall(r"[\w-]+", before)))):
            yield LooseEnd("pronoun", "")
    if (found := _GROUP.search(claim)) and not _content(claim[: found.start()]):
        yield LooseEnd("pronoun", "")
    if found := _THING.search(claim):
        *opening, verb = re.findall(r"\w+", claim[: found.start()].lower()) or [""]
        # In "Ann Lee signed it" the subject is no antecedent, as it is in "Acme said it".
        is_object = found[0] == "it" and len(opening) <= 4 and verb not in PHRASE_ENDS
        if not verb or (is_object and not _REPORTS.fullmatch(verb)):
            yield LooseEnd("pronoun", "")
    if (found := _PLACE.search(claim)) and not proper_names(claim[: found.start()]):
        yield LooseEnd("pronoun", "")


@lru_cache(maxsize=20_000)
def _is_a_name(capitalised: str) -> bool:
    return " " in capitalised or not all(map(is_common_word, capitalised.split("-")))


def _content(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]+", text.lower()) if word not in PHRASE_ENDS]


def _things(claim: str) -> Iterator[LooseEnd]:
    for found in _POINTING.finditer(claim):
        if not _has_clause(claim, found):
            yield LooseEnd("sequel", "")
    for article in re.finditer(r"\b[Tt]he(?= )", claim):
        phrase, end = _phrase(claim, article.end())
        if not phrase or not all(word.islower() for word in phrase) or _RESTRICTS.match(claim, end):
            continue
        if _KNOWN_TO_ALL & set(phrase[-2:]) or any(map(_SINGLES_OUT.fullmatch, phrase)):
            continue
        before, heads = claim[: article.start()], [singular(word) for word in phrase]
        # In "Acme shut a plant, the company said" and "Spain's fires are the country's worst" it is named.
        is_named = heads[-1] in _RENAMES and proper_names(f"of {before}")
        if not (is_named or stem(phrase[-1]) in map(stem, _content(before))):
            yield LooseEnd("thing", stem(phrase[-1]))


def _phrase(claim: str, start: int) -> tuple[list[str], int]:
    """The words of the noun phrase that follows an article, and where they end."""
    phrase: list[str] = []
    for found in _WORD.finditer(claim, start, start + 120):
        word = found[0]
        is_verb = phrase and (
            is_past(word)
            or (word.endswith("s") and re.match(r" (?:(?:the|an?|that|its)\b|[A-Z\d])", claim[found.end() :]))
        )
        if (
            is_verb
            or (phrase and (word in PHRASE_ENDS or not word[0].isalpha()))
            or not re.search(r"\w", word)
        ):
            break
        phrase.append(re.sub(r"['’]s$", "", word))
        start = found.end()
        if phrase[-1] != word:
            return phrase, found.start() + len(phrase[-1])
    return phrase, start
