"""Whether a series measures the very thing that a claim is about.

Every word of the claim must be in the series' name, and every word of that name in the claim, apart from
those that change nothing. Only a cell of a cross-tabulation is given some latitude.
"""

from dataclasses import dataclass
from typing import Literal

from teller.statistics.catalogue import Catalogue, Indicator
from teller.statistics.places import Placed, Surroundings, nearest_place, place_of
from teller.text.statistical.assertions import Subject
from teller.text.statistical.words import (
    GROWTH,
    LESSER_INDEXES,
    OF_GDP,
    PEOPLE,
    Word,
    is_broad,
    is_incidental,
    is_qualifier,
    is_umbrella,
    of_those_ages,
)

Fit = Literal["same", "labelled", "alike", "faint", "another"]
"""A "labelled" cell has all its labels in the claim, among other words. One that is "alike" may lack some.
A "faint" one shares little but its labels, which is enough only in a table of one or two periods."""

# As shares of a table's title: how much a claim needs for a total, and how much to be contradicted by a cell.
_FOR_A_TOTAL, _TO_ACCUSE = 0.6, 0.66
_FEWEST_SHARED = 2
_OF_A_LABEL = 0.6


@dataclass(frozen=True)
class Match:
    indicator: Indicator
    place: Placed
    is_firm: bool
    """Otherwise it can bear out an exact figure, and never contradict one."""
    score: float = 0.0
    is_faint: bool = False


@dataclass(frozen=True)
class Related:
    indicator: Indicator
    place: str
    why: str
    distance: int = 0
    is_another: bool = False
    """It is plainly for another measure, place or period, and not the same in other words."""


@dataclass(frozen=True)
class _Overlap:
    own: frozenset[str]
    """The keys of the clause, and of its places."""
    said: frozenset[str]
    """With those of the rest of the claim."""
    strange: tuple[Word, ...]
    """The clause's words that the series does not account for."""


def matches_for(
    subject: Subject, around: Surroundings, catalogue: Catalogue
) -> tuple[list[Match], list[Related]]:
    """Of the cells that are not firm, only the best are kept."""
    matches, related = [], []
    for indicator in catalogue.candidates(subject.keys | subject.borrowed):
        about, overlap = indicator.description, _overlap(subject, around, indicator)
        place = place_of(subject, around, indicator)
        if about.labels or indicator.labels:
            fit = _of_a_cell(subject, indicator, overlap, catalogue)
        else:
            fit = _of_a_series(subject, indicator, overlap)
        if place and fit != "another":
            is_same = fit == "same" or (fit == "labelled" and not around.is_news)
            score = len(subject.keys & about.keys) + len(about.needed & overlap.said) / 2
            score -= len(about.needed - overlap.said) / 4
            is_firm = is_same and place.is_sure and subject.is_plain
            matches.append(Match(indicator, place, is_firm, score, fit == "faint"))
        elif near := _related(subject, indicator, overlap, place):
            related += [near] if not around.is_news or (near.is_another and subject.places) else []
    best = max((each.score for each in matches), default=0.0)
    kept = [each for each in matches if each.is_firm or each.score == best or not each.indicator.labels]
    return kept, related


def _overlap(subject: Subject, around: Surroundings, indicator: Indicator) -> _Overlap:
    places = [*subject.places, *around.places, *(indicator.places if len(indicator.places) == 1 else ())]
    own = subject.keys | {f"@{each}" for each in places}
    # Growth, and a share of GDP, can be worked out from other series.
    known = indicator.description.keys | {GROWTH, OF_GDP} | (indicator.source_keys & subject.names)
    known |= of_those_ages(subject.keys)
    strange = tuple(word for word in subject.words if word.key not in known and not is_incidental(word))
    return _Overlap(own, own | subject.borrowed, strange)


def _of_a_series(subject: Subject, indicator: Indicator, overlap: _Overlap) -> Fit:
    needed = indicator.description.needed
    if (
        overlap.strange
        or not needed & subject.keys
        or (needed - {GROWTH} == {PEOPLE} and not subject.counts_everyone)
    ):
        return "another"
    is_named = needed | (indicator.description.keys & LESSER_INDEXES) <= overlap.own
    return "same" if is_named else "alike" if needed <= overlap.said else "another"


def _of_a_cell(subject: Subject, indicator: Indicator, overlap: _Overlap, catalogue: Catalogue) -> Fit:
    """A cell is known by its labels, so a sentence may add words of its own, and lack some of the title."""
    about, own, said = indicator.description, overlap.own, overlap.said
    strange = {word.key for word in overlap.strange}
    if any(map(is_qualifier, strange)) or strange & subject.names or (strange and not indicator.labels):
        return "another"
    if catalogue.picks_another_cell(strange, indicator):
        return "another"
    narrowing = {key for key in (about.head | about.rest) - about.where if is_qualifier(key)}
    if any(not key[0].isdigit() for key in narrowing - said) or (
        about.head == {PEOPLE} and not subject.counts_everyone
    ):
        return "another"
    shares = [len(label & said) / len(label) for label in about.labels]
    unsaid = [label for label, share in zip(about.labels, shares, strict=True) if share < 0.5]
    if (unsaid and max(shares) < 1) or any(
        is_qualifier(key) for label in about.labels for key in label - said
    ):
        return "another"
    if not about.labels and len(about.head & said) < _FOR_A_TOTAL * len(about.head):
        return "another"
    shared = sum(not is_incidental(Word(key, "")) for key in said & about.keys)
    is_named = all(len(label & own) >= _OF_A_LABEL * len(label) for label in about.labels)
    head = {key for key in about.head if not (about.labels and is_umbrella(key))}
    if is_named and not strange and narrowing <= own and len(head & own) >= _TO_ACCUSE * len(head):
        return "same"
    is_enough = shared >= max(_FEWEST_SHARED + bool(strange), len(strange))
    if is_named and is_enough and about.labels and shared >= 2 * len(strange) and about.head & own:
        return "labelled"
    # The labels may be the measures themselves, as "Deaths" is in a table of population change.
    is_by_labels = is_named and not all(is_qualifier(key) for label in about.labels for key in label)
    if is_enough or (not strange and (about.needed <= said or is_by_labels)):
        return "alike"
    return "faint" if is_by_labels and shared >= max(_FEWEST_SHARED, len(strange)) else "another"


def _related(
    subject: Subject, indicator: Indicator, overlap: _Overlap, place: Placed | None
) -> Related | None:
    """A word or a place away from the claim."""
    needed = indicator.description.needed
    apart = {word.key for word in overlap.strange} | (needed - overlap.own)
    shown = place.key if place else nearest_place(subject, indicator)
    is_another = all(map(is_qualifier, apart))
    distance = len(apart) + (place is None)
    if shown is None or distance > 1 + is_another or all(map(is_broad, needed & overlap.own)):
        return None
    why = "It is not the measure that the claim names." if apart else "It is for another place."
    if overlap.strange and overlap.strange[0].text:
        why = f"The claim's “{overlap.strange[0].text}” is not in this series."
    return Related(indicator, shown, why, distance, is_another)
