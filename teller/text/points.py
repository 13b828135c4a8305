"""A sentence as a row of points: its figures, dates, whole names, denials and other words of content."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from teller.text.amounts import Figure, figures_in
from teller.text.lexicon import is_common_word, lemmas, root, verb_form
from teller.text.nouns import can_speak
from teller.text.numerals import plain_digits
from teller.text.opposites import denials_in
from teller.text.places import Place, folded
from teller.text.quantities import quantities_in
from teller.text.sentences import words
from teller.text.terms import Term, terms_in
from teller.text.vocabulary import MONTHS, PHRASE_ENDS, words_after

_SAID = words("told tells stated added informed wrote explained noted")
_SIGN_BEFORE = re.compile(r"(?:\b[A-Z]{1,2})?[$£€¥₹]\Z")
_UNIT_AFTER = re.compile(r"%| per ?cent\b")
_DENYING_WORD = re.compile(r"\bfail\w* to|\S*n['’]t|\bnot\b(?! only| just)", re.IGNORECASE)
_WITHIN_A_NAME = re.compile(r"[ -]|\. | [A-Z]\. | (?:de|van|von|bin|al)[ -]")
_HELPERS = re.compile(
    r"\b(?:(?:is|are|was|were|will|would|can|could|ha[sd]|have|do|does|did|be|been|an?|the) )+\Z"
)


@dataclass(frozen=True)
class Point:
    kind: Literal["word", "name", "place", "figure", "date", "negation"]
    key: str
    """The same for other spellings and inflections."""
    sentence: str
    start: int
    end: int
    place: Place | None = None
    figure: Figure | None = None
    """None for a number that is no amount, as in "Flight 370"."""

    @property
    def words(self) -> str:
        return self.sentence[self.start : self.end]

    @property
    def parts(self) -> list[str]:
        """Its words, in lower case and without accents."""
        return re.findall(r"[\w']+", folded(self.words))


@lru_cache(maxsize=2048)
def points_in(sentence: str) -> tuple[Point, ...]:
    denials = list(_denials(sentence))
    points: list[Point] = []
    for term in terms_in(sentence):
        is_in_a_denial = any(each.start <= term.start < each.end for each in denials)
        if is_in_a_denial or sentence[term.start : term.end] in _SAID:
            continue
        point = _point(sentence, term)
        if points and _is_one_name(points[-1], point):
            last = points.pop()
            kind: Literal["place", "name"] = "place" if last.kind == point.kind == "place" else "name"
            point = Point(kind, f"{last.key} {point.key}", sentence, last.start, point.end)
        points.append(point)
    return tuple(sorted((*points, *denials), key=lambda each: each.start))


def _denials(sentence: str) -> Iterator[Point]:
    spans = [each.span() for each in _DENYING_WORD.finditer(sentence)]
    others = [each[:2] for each in denials_in(sentence) if not _DENYING_WORD.search(sentence, *each[:2])]
    return (Point("negation", "not", sentence, *span) for span in (*spans, *others))


def _point(sentence: str, term: Term) -> Point:
    start, end = term.start, term.end
    if term.kind != "number":
        # A stem would make one name of Clark and Clarke.
        key = folded(sentence[start:end]) if term.is_name and not _is_known(term.place) else term.key
        return Point(term.kind, key, sentence, start, end, term.place)
    amount = next((each for each in quantities_in(sentence) if each.start <= start < each.end), None)
    wording = sentence[amount.start : amount.end] if amount else None
    figures = [each for each in figures_in(sentence) if wording and wording in each.wording]
    figure = min(figures, key=lambda each: len(each.wording), default=None)
    sign, unit = _SIGN_BEFORE.search(sentence, max(0, start - 3), start), _UNIT_AFTER.match(sentence, end)
    start, end = sign.start() if sign else start, unit.end() if unit else end
    key = f"{sign[0][-1] if sign else ''}{plain_digits(amount.numeral.value) if amount else term.key}"
    return Point("figure", key, sentence, start, end, figure=figure)


def _is_known(place: Place | None) -> bool:
    return bool(place and place.countries)


def _is_one_name(one: Point, other: Point) -> bool:
    """A people's name, as in "French President Macron", is not part of the name that follows it."""
    are_names = {one.kind, other.kind} <= {"name", "place"} and not (one.place and one.place.is_country)
    gap = one.sentence[one.end : other.start]
    return are_names and bool(_WITHIN_A_NAME.fullmatch(gap)) and (gap != ". " or len(one.parts[-1]) < 3)


def with_opening_name(points: Sequence[Point], names: Sequence[Point]) -> Sequence[Point]:
    """A sentence's opening "Brown" is a name if one of the article's `names` ends with it."""
    if not points or points[0].kind != "word" or not points[0].words.istitle() or can_speak(points[0].words):
        return points
    word = folded(points[0].words)
    is_a_name = any(each.kind == "name" and each.key.split()[-1] == word for each in names)
    return (replace(points[0], kind="name", key=word), *points[1:]) if is_a_name else points


def plain_key(point: Point) -> str:
    """A key that is also the same whether or not a capital made an ordinary word look like a name."""
    is_ordinary = point.kind == "name" and is_common_word(point.key) and point.key not in MONTHS
    return root(point.key) if is_ordinary else point.key


def describes_a_noun(name: Point) -> bool:
    """True of the name in "the Leeds factory", and not of that in "Leeds wins"."""
    word = "".join(words_after(name.sentence, name.end)[:1])
    return word.islower() and word not in PHRASE_ENDS and "NOUN" in lemmas(word) and not verb_form(word)


def is_denied(point: Point) -> bool:
    return _denial_of(point) is not None


def wording_of(point: Point) -> str:
    """A point with the words that affirm or deny it: "did not approve", "approved", "was injured"."""
    denial = _denial_of(point)
    start, end = min(point.start, (denial or point).start), max(point.end, (denial or point).end)
    helpers = _HELPERS.search(point.sentence, max(0, start - 30), start)
    return point.sentence[helpers.start() if helpers else start : end]


def _denial_of(point: Point) -> Point | None:
    """The denial just before the point, or one that ends the sentence after it."""
    points = points_in(point.sentence)
    at = [each.start for each in points].index(point.start)
    near = [*points[max(0, at - 1) : at], *(points[-1:] if at == len(points) - 2 else ())]
    return next((each for each in near if each.kind == "negation"), None)
