"""The words that name a measure, reduced to keys that a claim and a series' title share."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

import Stemmer

from teller.text.lexicon import lemmas
from teller.text.places import folded
from teller.text.statistical import word_lists
from teller.text.vocabulary import is_participle, is_past

GROWTH, PEOPLE, REAL, NOMINAL, PRICE, GDP, OF_GDP = (
    "growth",
    "people",
    "real",
    "nominal",
    "price",
    "gdp",
    "%gdp",
)
OF_GNI = "%gni"
PRICE_INDEXES = frozenset(["cpi", "cpih", "rpi", "pce"])
LESSER_INDEXES = PRICE_INDEXES - {"cpi"}
"""They may be what "inflation" means, but it is never contradicted by them."""

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*(?![^\W_])|[^\W_]+")
AGES = re.compile(
    r"""\b(?<!\d,)(?:
        (?P<lead>(?:those\ |people\ )?age[ds]?\ (?:group:?\ |between\ |of\ )?)?
        (?: (?P<low>\d{1,3})-?\ ?(?:to|[-–]|and(?=\ \d))[\ -]?(?P<high>\d{1,3})(?![\d%]|[.,]\d)
          | (?P<least>\d{1,3})\ ?(?:years\ )?(?:\+|plus|(?:and|or)\ (?:over|older|above|more))
          | (?(lead)(?P<only>\d{1,3})(?![\d%]|[.,]\d)|(?!))
          | (?:over[\ -](?P<over>\d\d)|under[\ -](?P<under>\d\d?))(?![\d%]|[.,]\d)
        )(?P<tail>s\b|[\ -]?(?:years?|yrs?)(?:[\ -]olds?|\ of\ age)?)?
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_LONGEST_WORDING = 5


@dataclass(frozen=True)
class Word:
    key: str
    text: str
    start: int = 0


UNKNOWN = Word("@", "")
"""Stands for words that were not understood, and is in no series' name."""


def words_of(text: str) -> list[Word]:
    """Without words of grammar. A range of ages is one word, and a wording may give several keys."""
    found = [Word(age_key(each), each[0], each.start()) for each in AGES.finditer(text)]
    found += [Word("youth", each.text, each.start) for each in found if each.key in ("15-24", "16-24")]
    return sorted(
        [*found, *plain_words(AGES.sub(lambda each: " " * len(each[0]), text))], key=lambda w: w.start
    )


def age_key(found: re.Match[str]) -> str:
    if found["only"]:
        return f"{found['only']}-{found['only']}"
    if found["under"]:
        return f"0-{int(found['under']) - 1}"
    return f"{found['low'] or found['least'] or found['over']}-{found['high'] or ''}"


def plain_words(text: str) -> Iterator[Word]:
    tokens = list(_TOKEN.finditer(text))
    stems = [stem_of(each[0]) for each in tokens]
    at = 0
    while at < len(tokens):
        sizes = range(min(_LONGEST_WORDING, len(tokens) - at), 0, -1) if stems[at] in _openings() else ()
        size = next((size for size in sizes if tuple(stems[at : at + size]) in _wordings()), 0)
        written = text[tokens[at].start() : tokens[at + max(size, 1) - 1].end()]
        keys = _wordings()[tuple(stems[at : at + size])] if size else [stems[at]]
        if size or written.lower() not in word_lists.GRAMMAR:
            yield from (Word(key, written, tokens[at].start()) for key in keys)
        if (
            not size
            and stems[at] in _keys(word_lists.MODIFIERS)
            and _is_a_noun_phrase(text, tokens[at : at + 2])
        ):
            yield Word(f"{stems[at]} {stems[at + 1]}", written, tokens[at].start())
        at += max(size, 1)


def _is_a_noun_phrase(text: str, pair: list[re.Match[str]]) -> bool:
    if (
        len(pair) < 2
        or text[pair[0].end() : pair[1].start()] not in " -"
        or pair[1][0].lower() in word_lists.GRAMMAR
    ):
        return False
    key = stem_of(pair[1][0])
    return not (is_weak(key) or key in _keys("growth case infection") or key[0].isdigit())


@lru_cache(maxsize=200_000)
def stem_of(word: str) -> str:
    plain = folded(word).replace(",", "") if word[0].isalpha() else word.replace(",", "")
    if not plain.endswith("ed") and (is_past(plain) or is_participle(plain)):
        plain = lemmas(plain).get("VERB", (plain,))[0]
    return plain if plain in word_lists.UNSTEMMED or not plain.isalpha() else str(_stemmer().stemWord(plain))


@lru_cache(maxsize=65_536)
def stems_in(text: str) -> frozenset[str]:
    return frozenset(map(stem_of, _TOKEN.findall(text)))


@lru_cache(maxsize=4096)
def stems_giving(key: str) -> tuple[str, ...]:
    """A text that has this key has one of these among its `stems_in`."""
    wordings = (stems for stems, keys in _wordings().items() if key in keys)
    own = filter(None, key.split("-")) if key[0].isdigit() else [key]
    return tuple(dict.fromkeys([*own, *(max(stems, key=len) for stems in wordings)]))


def is_weak(key: str) -> bool:
    return key in _keys(word_lists.WEAK)


def is_incidental(word: Word) -> bool:
    is_adverb = word.text.endswith("ly") and word.text.islower() and not is_qualifier(word.key)
    return is_adverb or is_weak(word.key) or word.key in _keys(word_lists.INCIDENTAL)


def is_qualifier(key: str) -> bool:
    return key in _keys(word_lists.QUALIFIERS) or key[0].isdigit() or key[0] in "/@"


def of_those_ages(keys: frozenset[str]) -> frozenset[str]:
    """The words that add nothing to a range of ages, as in "children aged 2 to 8"."""
    has_ages = any(key[0].isdigit() and "-" in key for key in keys)
    return _keys("child youth teenager adult senior") if has_ages else frozenset()


def is_broad(key: str) -> bool:
    """So many measures have it in their names that sharing it shows nothing."""
    return key in _keys("people produce consume death spending growth %gdp") or key[0] == "@"


def is_umbrella(key: str) -> bool:
    """In a table's title, it says only what kind of thing its labels are."""
    return key in _keys("crime offence offense police indicator component summary key selected main")


def is_a_flow(keys: frozenset[str]) -> bool:
    """Whether a year's figure is the total of its months."""
    flows = (
        "birth passenger visit spending export import produce consume emission sale revenue gdp arrival crime"
    )
    return counts_events(keys) or not keys.isdisjoint(_keys(flows))


def counts_events(keys: frozenset[str]) -> bool:
    """Whether it is a count that the news also gives for one crash, one storm or one outbreak."""
    return not keys.isdisjoint(_keys("death homicide case attack injury victim wildfire displaced infection"))


def is_of_work(keys: frozenset[str]) -> bool:
    """Such rates are shares of the labour force, and not of everyone."""
    return not keys.isdisjoint(_keys("employment unemployment"))


def usual_with(keys: frozenset[str]) -> tuple[frozenset[str], frozenset[str]]:
    """Of a series with these keys: those that a claim may leave out, and those that it may add."""
    rows = [_usual()[key] for key in keys & _usual().keys()]
    added = frozenset().union(*(row[1] for row in rows))
    return added.union(*(row[0] for row in rows)), added


@cache
def _stemmer() -> Stemmer.Stemmer:
    return Stemmer.Stemmer("english")


@cache
def _wordings() -> dict[tuple[str, ...], list[str]]:
    rows = (line.split("=") for line in word_lists.WORDINGS.strip().splitlines())
    return {
        tuple(map(stem_of, each.split())): [_key(key) for key in keys.split()]
        for keys, listed in rows
        for each in listed.split(",")
    } | {(stem_of(PEOPLE),): [PEOPLE]}


def _key(word: str) -> str:
    return word if word in (PEOPLE, NOMINAL) or word[0] == "@" else stem_of(word)


@cache
def _openings() -> frozenset[str]:
    return frozenset(each[0] for each in _wordings())


@cache
def _keys(listed: str) -> frozenset[str]:
    return frozenset(map(_key, listed.split()))


@cache
def _usual() -> dict[str, tuple[frozenset[str], frozenset[str]]]:
    rows = (re.split("[=|]", line) for line in word_lists.USUAL.strip().splitlines())
    return {_key(key.strip()): (_keys(spared), _keys(added)) for key, spared, added in rows}
