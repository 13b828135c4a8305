"""The parts of a claim that must never be blurred: its figures, dates, names, negations and tenses."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from teller.text.amounts import figures_in
from teller.text.numerals import NUMBERS, SCALES, numerals_in, plain_digits
from teller.text.quantities import Quantity, quantities_in
from teller.text.sentences import words
from teller.text.shades import Shade, same_shades, shades_of, significant
from teller.text.vocabulary import FUNCTION_WORDS, MONTHS, WEEKDAYS, stem

__all__ = [
    "FUNCTION_WORDS", "MONTHS", "NUMBERS", "SCALES", "WEEKDAYS",
    "Facts", "covered", "facts_of", "overlap", "same_facts", "stem", "words",
]  # fmt: skip

_NEGATIONS = words("not no never none nobody nothing neither nor without nowhere non")
_NO_CONTENT = FUNCTION_WORDS | {",", "no,"}
_RELATIVE_DATES = words("yesterday today tonight tomorrow last next ago")
_QUANTITIES = words(
    """% $ £ € ¥ ₹ < > ≤ ≥ half third thirds quarter quarters fifth tenth twice double doubled triple tripled
    halved dozens hundreds thousands millions billions first second fourth point points seconds minute minutes
    hour hours day days week weeks month months year years"""
)
_SIGNS = {"over": ">", "just over": ">", "at least": "≥", "under": "<", "at most": "≤"}
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in {
        r"\b(?:can['’]t|cannot)\b": "can not",
        r"\bwon['’]t\b": "will not",
        r"n['’]t\b": " not",
        r"['’]s\b": "",
        r"(?<=[a-z])[−–‐](?=[\s.,;:)])": "-",
        r"\bper ?cent\b|\bpct\b": "%",
        r"\b([a-z])\.(?=[a-z]\.)": r"\1",
    }.items()
]
_SAME = {
    word: group.split()[0]
    for group in (
        "rose risen increased climbed",
        "fell fallen dropped declined decreased",
        "a an",
        *(f"{month} {month[:3]}" for month in MONTHS - {"march", "september"}),
        "september sep sept",
    )
    for word in group.split()
}
# "Cannot exceed 40" says more than its bound does.
_HEDGING_VERB = re.compile(r"exceed|surpass|top|reach|short|never|cannot|n['’]t", re.IGNORECASE)
_TOKEN = re.compile(
    r"""\b[A-Z]{1,4}[-+](?=[\s.,;:)'"’”])    # a grade or a blood group: AA-, O+
      | \bNo,(?=\s)                          # an answer, which denies nothing that follows
      | ,(?=\s(?:says?|said|claim(?:s|ed)|alleg(?:es|ed)|insist(?:s|ed))(?:\s[\w.'’-]{1,20}){1,5},)
                                             # the comma of "Lee, says Ray, stole" shows who speaks
      | \d+ | [^\W\d_]+ | [%$£€¥₹<>≤≥?+]""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Facts:
    tokens: tuple[str, ...]
    """The words in order, with spelling, articles and punctuation evened out. Equal tokens are one claim."""
    figures: tuple[str, ...]
    dates: tuple[str, ...]
    negations: int
    names: tuple[str, ...]
    """The stems of capitalised words. The first word counts, since it may be a name."""
    stems: frozenset[str]
    shades: frozenset[Shade] = frozenset()

    @property
    def numbers(self) -> set[str]:
        return {token for token in self.tokens if token[0].isdigit()}


class _Amount(str):
    """A token of an amount, which is therefore no date, whatever it looks like."""


@lru_cache(maxsize=20_000)
def facts_of(text: str) -> Facts:
    written = list(_written(text))
    kept = significant(written)
    tokens = [_SAME.get(word.lower(), word.lower()) for word in kept]
    figures, dates = [], []
    for word, token in zip(kept, tokens, strict=True):
        if not isinstance(word, _Amount) and word != "may" and _is_date(token):
            dates.append(token)
        elif isinstance(word, _Amount) or token[0].isdigit() or token in _QUANTITIES:
            figures.append(token)
    names = [token for word, token in zip(kept, tokens, strict=True) if word != word.lower()]
    is_lettered = "A" in kept[1:]
    return Facts(
        tokens=tuple(tokens),
        figures=tuple(figures),
        dates=tuple(dates),
        negations=sum(token in _NEGATIONS for token in tokens),
        names=tuple(stem(name) for name in names if name not in _NO_CONTENT or (is_lettered and name == "a")),
        stems=frozenset(
            stem(token) for token in tokens if token not in _NO_CONTENT or (is_lettered and token == "a")
        ),
        shades=shades_of(written) | frozenset(_movements(text)),
    )


def overlap(one: Facts, other: Facts) -> float:
    """The share of their content words that they have in common (Jaccard)."""
    return len(one.stems & other.stems) / max(1, len(one.stems | other.stems))


def covered(part: Facts, whole: Facts) -> float:
    """The share of `part`'s content words that are in `whole`."""
    return len(part.stems & whole.stems) / max(1, len(part.stems))


def same_facts(one: Facts, other: Facts) -> bool:
    """Whether figures, dates, negations and names agree, in the same order, and no small word differs."""
    if (one.figures, one.dates, one.negations) != (other.figures, other.dates, other.negations):
        return False
    if not (other.stems.issuperset(one.names) and one.stems.issuperset(other.names)):
        return False
    if not same_shades(one.shades, other.shades):
        return False
    shared = (set(one.names) & set(other.names)) - {stem(date) for date in one.dates}
    return [name for name in one.names if name in shared] == [name for name in other.names if name in shared]


def _movements(text: str) -> Iterator[Shade]:
    """Which way each amount moved, and whether it is the size of the change or the level reached."""
    for at, figure in enumerate(figures_in(text) if quantities_in(text) else ()):
        movement = figure.movement
        sides = {"direction": movement.direction, "measure": movement.measure, "balance": movement.balance}
        yield from ((f"{point} of figure {at}", str(side)) for point, side in sides.items() if side)


def _is_date(token: str) -> bool:
    is_year = len(token) == 4 and token.isdigit() and "1500" <= token <= "2150"
    return is_year or token in MONTHS or token in WEEKDAYS or token in _RELATIVE_DATES


def _written(text: str) -> Iterator[str]:
    """The text's words, with each number, and each amount's hedge, sign and unit, in one spelling."""
    quantities = {each.numeral.start: each for each in quantities_in(text)}
    position = 0
    for numeral in numerals_in(text):
        if numeral.start < position:
            continue
        quantity = quantities.get(numeral.start)
        yield from _words(text[position : (quantity or numeral).start])
        if quantity and not quantity.is_share and numeral.form not in ("fraction", "vague"):
            yield from _spelled(text, quantity)
            position = quantity.end
            continue
        # "A third" and "hundreds" keep their words, and the name "iOS 17.10" keeps its last 0.
        if quantity and quantity.hedge in _SIGNS:
            yield _Amount(_SIGNS[quantity.hedge])
        elif quantity:
            yield from _words(text[quantity.start : numeral.start])
        is_worded = numeral.form in ("fraction", "vague")
        yield from _words(text[numeral.start : numeral.end]) if is_worded else [f"{numeral.value:f}"]
        position = numeral.end
    yield from _words(f"{text[position:]} ")


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text)
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    return _TOKEN.findall(text)


def _spelled(text: str, quantity: Quantity) -> Iterator[str]:
    if quantity.hedge:
        yield _Amount(_SIGNS[quantity.hedge]) if quantity.hedge in _SIGNS else quantity.hedge
    if _HEDGING_VERB.search(text, quantity.start, quantity.numeral.start):
        yield from _words(text[quantity.start : quantity.numeral.start])
    if quantity.value < 0:
        yield _Amount("-")
    yield _Amount(plain_digits(abs(quantity.value)))
    if quantity.unit and quantity.unit.kind != "age":
        yield _Amount(quantity.unit.name.lower())
    elif quantity.unit:
        yield from _words(text[quantity.numeral.end : quantity.end])
    if quantity.per and not quantity.noun:
        yield _Amount(f"per {quantity.per}")
