"""What a series' title, labels and unit say that it measures."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from teller.text.numerals import SCALES
from teller.text.statistical.places import without_places
from teller.text.statistical.rates import Rate, rate_in
from teller.text.statistical.words import (
    GDP,
    GROWTH,
    PEOPLE,
    PRICE,
    REAL,
    is_a_flow,
    is_weak,
    usual_with,
    words_of,
)
from teller.text.units import Unit, currency_before, unit_after

LARGE_MASSES = {"kilotonne": 1e6, "kt": 1e6, "megatonne": 1e9, "mt": 1e9, "gigatonne": 1e12, "gt": 1e12}

_SCALE = re.compile(
    r"""(?P<word>thousand|million|billion|trillion) | (?P<thousand>(?<![\d,])['’]?000s?\b|(?<=[$£€])\ ?k\b)
        | (?P<million>\b(?:mn|mio)\b|(?<=[$£€])\ ?m\b|^m$) | (?P<billion>(?<![a-z])bn\b)""",
    re.VERBOSE | re.IGNORECASE,
)
_PERCENT = re.compile(r"%|\bper ?cent", re.IGNORECASE)
_USUALLY_PERCENT = re.compile(r"\b(?:inflation|(?:un)?employment rate|interest rate|^share)\b", re.IGNORECASE)
_INDEX = re.compile(r"\bindex\b|= ?100\b", re.IGNORECASE)
_UNIT_IN_BRACKETS = re.compile(
    r"""\([^()]*(?:%|\bper\b|[$£€]|=\ ?100
        |\b(?:thousands?|millions?|billions?|000s|(?<=\()years)(?=\)))[^()]*\)""",
    re.VERBOSE | re.IGNORECASE,
)
# These say who made the figures, or abbreviate the words before them.
_ASIDE = re.compile(
    r"""\((?:(?i:source|modell?ed|national\ estimate|ppp|international\ dollars|market\ dollars)[^()]*
            |[^()]*(?i:database|project)|(?!NGO)[A-Z]{2,6})\)
        | (?:\bAnnual\ )?=[^:;]* | \b(?:19|20)\d\d(?:-\d+)?\b | \b00\b | \bM&A\b | \b[A-Z]{7,}$
        | \ by\ country\b[^;:(]*""",
    re.VERBOSE,
)
_DIMENSIONS = re.compile(
    r",? (?:(?<!generated )(?<!produced )(?<!covered )(?<!caused )by|including) [^;:(]*", re.IGNORECASE
)
_SEGMENTS = re.compile(r"[;:()]| - ")
_PACE = re.compile(
    r"""(?P<year>year[\ -]o(?:n|ver)[\ -]year|y/y|yoy|annual(?!i[sz]ed)|12[\ -]month|inflation
            |(?:year\ (?:ago|earlier)|previous\ year))
        | (?P<quarter>quarter[\ -]o(?:n|ver)[\ -]quarter|q/q|qoq|previous\ quarter)
        | (?P<month>month[\ -]o(?:n|ver)[\ -]month|m/m|previous\ month|monthly\ (?:rate|change))""",
    re.VERBOSE | re.IGNORECASE,
)
_AVERAGE = re.compile(r"\b(?:average|mean|median|expectancy|rate|ratio|price)\b", re.IGNORECASE)
_OF_A_SURVEY = "household excluding"
_PACE_PHRASE = re.compile(r"(year|quarter|month)[ -]o(?:n|ver)[ -]\1|12[ -]month", re.IGNORECASE)


@dataclass(frozen=True)
class Scale:
    """What a series' numbers are in."""

    kind: str
    """A dimension, a currency, "%", "index", "count", or "" if the series does not say."""
    size: float = 1.0
    """What a 1 stands for in that kind's own unit, such as 1e6 for "£ million"."""
    multiple: float = 1.0
    """The part of `size` that is a word such as "million"."""
    is_money: bool = False

    def plain_unit(self, unit: str | None) -> str:
        """The unit without its "million"."""
        return " ".join(re.sub(r"\bs\b", " ", _SCALE.sub(" ", unit or "")).split())


@dataclass(frozen=True)
class Description:
    head: frozenset[str]
    """The keys that a claim must have."""
    labels: tuple[frozenset[str], ...]
    """The same for each label, other than "Total"."""
    rest: frozenset[str]
    """Those of the later parts of a table's title, which a claim about one of its cells seldom repeats."""
    keys: frozenset[str]
    """Every key that a claim may have."""
    scale: Scale
    rate: Rate | None
    is_growth: bool
    pace: int | None
    """For a rate of growth, over how many months, if it says."""
    is_average: bool = False

    @cached_property
    def needed(self) -> frozenset[str]:
        return self.head.union(*self.labels)

    @property
    def where(self) -> frozenset[str]:
        """The keys of a table's title that only bound its place, as in "Canada excluding territories"."""
        of_a_survey = {word.key for word in words_of(_OF_A_SURVEY)}
        return frozenset(key for key in self.rest if key[0] == "@" or key in of_a_survey)

    @property
    def adds_up(self) -> bool | None:
        """Whether a year is the total of its months, as births are and a population is not, if known."""
        if self.rate or self.is_average or self.scale.kind in ("%", "index") or self.needed == {PEOPLE}:
            return False
        return is_a_flow(self.needed) or None

    @property
    def usual_pace(self) -> int | None:
        return 12 if PRICE in self.keys else 3 if GDP in self.keys else None


@lru_cache(maxsize=4096)
def described(
    title: str, labels: tuple[str, ...], headings: tuple[str, ...], unit: str | None
) -> Description:
    whole = " ; ".join([title, *labels, unit or ""])
    units = " ".join([unit or "", *_UNIT_IN_BRACKETS.findall(" ".join([title, *labels]))])
    scale, rate = _scale(units.strip(), title, labels), rate_in(whole)
    head, own_labels, rest = _parts(title, labels)
    keys = keys_of(whole) | keys_of(" ; ".join(headings))
    named = head.union(*own_labels)
    is_share = any(key.startswith("%") for key in keys)
    is_growth = scale.kind == "%" and not is_share and (GROWTH in keys or PRICE in named or named == {GDP})
    spared, added = usual_with(keys)
    shares = {key for key in keys if key.startswith("%")}
    spared |= {GROWTH, REAL, "nominal"} if is_growth or GROWTH not in named else {REAL, "nominal"}
    own_labels = [label - spared for label in own_labels if label - spared]
    head = (head - spared) | shares
    if is_growth and GDP in keys and "nominal" not in keys:
        added |= {REAL}
    if not (head - {GROWTH} or own_labels):
        head = head | (keys & {PEOPLE}) or named
    return Description(
        head,
        tuple(own_labels),
        rest - spared,
        keys | added,
        scale,
        rate,
        is_growth,
        _pace(whole),
        bool(_AVERAGE.search(whole)),
    )


@lru_cache(maxsize=65_536)
def named_numbers(text: str) -> frozenset[tuple[str, str]]:
    """Each number in a name with the words beside it, such as ("3", "region")."""
    named = _without_rate(_ASIDE.sub(" ", _UNIT_IN_BRACKETS.sub(" ", text))) if re.search(r"\d", text) else ""
    keys = [word.key for word in words_of(named)]
    pairs = (pair for one, other in pairwise(keys) for pair in ((one, other), (other, one)))
    return frozenset(pair for pair in pairs if pair[0].replace(".", "").isdigit() and not is_weak(pair[1]))


def has_a_scale(row: str) -> bool:
    """Whether a table's row says once that its figures are in thousands or the like, as "('000)" does."""
    return any(not row[: found.start()].rstrip()[-1:].isdigit() for found in _SCALE.finditer(row))


def _parts(title: str, labels: Sequence[str]) -> tuple[frozenset[str], list[frozenset[str]], frozenset[str]]:
    title = _ASIDE.sub(" ", _UNIT_IN_BRACKETS.sub(" ", title))
    first, *others = _SEGMENTS.split(title)
    if labels:
        opening, _, later = _DIMENSIONS.sub(",", title).partition(",")
        named = [_needed(re.sub(r"\([^()]*\)", " ", each)) for each in labels]
        return _needed(opening), named, _needed(later)
    if _DIMENSIONS.search(first) and any(map(_needed, others)):
        return _needed(_DIMENSIONS.sub(" ", first)), [_needed(each) for each in others], frozenset()
    return _needed(title), [], frozenset()


@lru_cache(maxsize=65_536)
def keys_of(text: str) -> frozenset[str]:
    text, places = without_places(_PACE_PHRASE.sub(" ", text))
    return frozenset([*(word.key for word in words_of(text)), *(f"@{key}" for key in places)])


def _needed(text: str) -> frozenset[str]:
    return frozenset(key for key in keys_of(_SCALE.sub(" ", _without_rate(text))) if not is_weak(key))


def _without_rate(text: str) -> str:
    rate = rate_in(text)
    return text[: rate.start] + text[rate.end :] if rate else text


def _pace(text: str) -> int | None:
    paces = {found.lastgroup for found in _PACE.finditer(text)}
    return next(
        (months for name, months in (("month", 1), ("quarter", 3), ("year", 12)) if name in paces), None
    )


def _scale(unit: str, title: str, labels: Sequence[str]) -> Scale:
    if _PERCENT.search(unit) or (not unit and (_USUALLY_PERCENT.search(title) or _PERCENT.search(title))):
        return Scale("%")
    if _INDEX.search(unit or title):
        return Scale("index")
    before_rate = re.split(r"(?i)\bper\b|/", unit or title)[0]
    found = _SCALE.search(before_rate)
    multiple = float(SCALES[(found["word"] or found.lastgroup or "").lower()]) if found else 1.0
    named = _unit_in(_SCALE.sub(" ", before_rate)) if unit else None
    if named:
        return Scale(named.kind, named.size * multiple, multiple, named.is_money)
    return Scale("count" if unit else "", multiple, multiple)


def _unit_in(text: str) -> Unit | None:
    for word in re.finditer(r"[^\s,(]+", text):
        if size := LARGE_MASSES.get(word[0].lower().removesuffix("s")):
            return Unit(word[0], "mass", size)
        sign = currency_before(word[0].upper(), len(word[0])) if len(word[0]) != 2 else None
        if found := sign or unit_after(f"1 {text[word.start() :]}", 1):
            return found[0]
    return None
