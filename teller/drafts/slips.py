"""The single points on which a sentence may have slipped from its source, found from their words alone."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from teller.drafts.records import ProblemKind
from teller.drafts.shelf import Line, Match
from teller.text.alignment import Edit
from teller.text.changes import kind_of_change
from teller.text.edits import edits_for
from teller.text.figures import compare
from teller.text.lexicon import is_common_word
from teller.text.quantities import quantities_in
from teller.text.terms import keys_of, terms_in, weight_of

_LEAST_SHARED, _PLACED = 0.25, 0.4
_MOST_SUMMED, _FARTHEST = 4, 2000
_PLAIN_FIT, _PLAIN_SHARE = 0.75, 0.8


@dataclass(frozen=True)
class Slip:
    kind: ProblemKind
    start: int
    end: int
    stated: str
    line: Line
    fit: float
    is_plain: bool
    """The two sentences share so much else that no model need confirm it."""
    edit: Edit | None = None
    """What would mend the sentence."""
    if_certain: str | None = None
    """The line without its hedge."""
    is_in_a_copy: bool = False
    """But for this, the sentence is the line's word for word."""


def slips_in(sentence: str, match: Match) -> list[Slip]:
    lines = dict.fromkeys((*match.lines, *match.nearest[:2]))
    return [
        slip
        for line in lines
        for edit in edits_for(sentence, line.text)
        if not _is_borne_out(sentence, edit, line, match) and not _is_its_own_sum(sentence, edit)
        for slip in _slip(sentence, edit, line)
    ]


def mended(sentence: str, slip: Slip) -> str:
    if edit := slip.edit:
        sentence = sentence[: edit.start] + edit.replacement + sentence[edit.end :]
    return " ".join(sentence.split())


def shared(sentence: str, other: str, apart_from: tuple[int, int] = (0, 0)) -> float:
    """The share of the sentence's words, weighted by rarity, that the other has."""
    terms = [each for each in terms_in(sentence) if each.end <= apart_from[0] or apart_from[1] <= each.start]
    keys = keys_of(other)
    return weight_of(each for each in terms if each.key in keys) / (weight_of(terms) or 1)


def _slip(sentence: str, edit: Edit, line: Line) -> Iterator[Slip]:
    span = edit.start, edit.end
    share = shared(sentence, line.text, (0, 0) if edit.kind == "negation" else span)
    # Any word has a capital at the start of a sentence.
    if share < _LEAST_SHARED or (edit.kind == "name" and not edit.start and _is_ordinary(edit.claimed)):
        return
    if (kind := _kind(edit)) == "figure" and _are_far_apart(edit):
        return
    if kind == "negation" and not keys_of(edit.claimed) & keys_of(edit.stated) and edit.fit < _PLACED:
        return
    is_plain = edit.fit >= _PLAIN_FIT and share >= _PLAIN_SHARE and kind in ("figure", "unit", "date")
    end = edit.start + len(edit.claimed)
    yield Slip(kind, edit.start, end, edit.stated, line, edit.fit + share, is_plain, edit)


def _are_far_apart(edit: Edit) -> bool:
    """Nobody mistakes 44 cents for $600 million, so the two are figures for different things."""
    sizes = [
        abs(float(each.value)) for text in (edit.claimed, edit.stated) for each in quantities_in(text)[:1]
    ]
    return len(sizes) == 2 and min(sizes) > 0 and max(sizes) / min(sizes) > _FARTHEST


def _is_ordinary(words: str) -> bool:
    return " " not in words and words.istitle() and is_common_word(words.lower())


def _kind(edit: Edit) -> ProblemKind:
    change = kind_of_change(edit.claimed, edit.stated)
    is_closer = (edit.kind, change) in (
        ("figure", "unit"),
        ("direction", "negation"),
    ) or edit.kind == "wording"
    return change if is_closer else edit.kind


def _is_its_own_sum(sentence: str, edit: Edit) -> bool:
    """A writer works out "a fall of 64%" from two figures, and the source need not have it."""
    values = [
        (each.start < edit.end and edit.start < each.end, float(each.value))
        for each in quantities_in(sentence)
    ]
    others = [value for is_claimed, value in values if not is_claimed and value]
    sums = [
        each
        for a, b in permutations(others[:_MOST_SUMMED], 2)
        for each in (a + b, a - b, 100 * a / b, 100 * abs(a - b) / b)
    ]
    return edit.kind == "figure" and any(
        math.isclose(value, each, rel_tol=0.01) for is_claimed, value in values if is_claimed for each in sums
    )


def _is_borne_out(sentence: str, edit: Edit, line: Line, match: Match) -> bool:
    """Whether a sentence of the documents that is as near has the draft's own figure."""
    if edit.kind not in ("figure", "date"):
        return False
    least = shared(sentence, line.text) - 0.2
    return any(
        each.agrees and edit.claimed in each.claimed
        for other in {*match.lines, *match.nearest} - {line}
        if shared(sentence, other.text) >= least
        for each in compare(sentence, other.text)
    )
