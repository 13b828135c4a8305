"""Atoms that need no model: sameness, relevance, figures, ratings, calculations and stored advice."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from teller.items import Atom, Bearing, Item, Passage, Setting
from teller.statistics.calculations import Outcome
from teller.text.figures import compare

# Goes in each predicate's version: change it whenever an item would get other values.
MEASURED = "teller measures/1"
ADVISOR = "advisor_doubts"
CONFLICT_PLAIN = "conflict_plain"
SERIES_AGREES, SERIES_DIFFERS = "series_agrees", "series_differs"
LOOSE = 0.5
"""Its value where a phrase is set against a clause, and no single word is at fault."""
SAMENESS = ("same_subject", "same_place", "same_time", "passage_asserts")
"""A passage that fails any of these has no other atoms, and no say."""
OF_THE_CONFLICT = (CONFLICT_PLAIN, "passage_relevant")
"""They bear on whether a passage may accuse. Weighed into the risk, they rank claims worse."""


@dataclass(frozen=True)
class Measure:
    """A predicate like a question, with a value for each passage that it applies to."""

    yes: str
    no: str
    points_to: Literal["true", "false"] | None
    value: Callable[[Item, Passage], float | None]
    setting: Setting = "evidence"
    passages: str = "strongest"
    stance: None = None


def _relevance(item: Item, passage: Passage) -> float | None:
    known = item.relevance.get(passage.passage_id) if passage.is_prose else None
    return None if known is None else 2 * known - 1


def _figures(agreeing: bool) -> Callable[[Item, Passage], float | None]:
    def value(item: Item, passage: Passage) -> float | None:
        compared = compare(item.message, passage.text)
        agree = bool(compared) and all(each.agrees for each in compared)
        return None if not passage.is_prose else 1.0 if compared and agree == agreeing else -1.0

    return value


def _rated(rating: str) -> Callable[[Item, Passage], float | None]:
    return lambda _, passage: 2.0 * (passage.review.rating == rating) - 1 if passage.review else None


def _calculated(outcome: Outcome) -> Callable[[Item, Passage], float | None]:
    return lambda _, passage: (
        2.0 * (passage.calculation.outcome == outcome) - 1 if passage.calculation else None
    )


def _borne_out(holds: Callable[[Bearing], bool]) -> Callable[[Item, Passage], float | None]:
    def value(item: Item, passage: Passage) -> float | None:
        bearing = item.bearings.get(passage.passage_id)
        return None if bearing is None else 2.0 * holds(bearing) - 1

    return value


def _plain_conflict(item: Item, passage: Passage) -> float | None:
    if (bearing := item.bearings.get(passage.passage_id)) is None:
        return None
    return max(
        (LOOSE if each.is_loose else 1.0 for each in bearing.corrections if each.is_plain), default=-1.0
    )


MEASURES = {
    "same_subject": Measure(
        "the subject is the same", "the subject differs", None, _borne_out(lambda each: each.same_subject)
    ),
    "same_place": Measure(
        "the place is the same", "the place differs", None, _borne_out(lambda each: each.same_place)
    ),
    "same_time": Measure(
        "the time is the same", "the time differs", None, _borne_out(lambda each: each.same_time)
    ),
    "passage_asserts": Measure(
        "the source asserts it", "the source only reports it", None, _borne_out(lambda each: each.asserts)
    ),
    CONFLICT_PLAIN: Measure(
        "a passage has the claim's words but for one point",
        "no passage has the claim's words but for one point",
        "false",
        _plain_conflict,
    ),
    "passage_relevant": Measure(
        "a passage is squarely on the subject", "no passage is squarely on the subject", None, _relevance
    ),
    "figures_agree": Measure(
        "a passage gives the same figures", "no passage gives the same figures", "true", _figures(True)
    ),
    "figures_differ": Measure(
        "a passage gives a different figure", "no passage gives a different figure", "false", _figures(False)
    ),
    "rated_true": Measure(
        "a fact-checker has rated it true", "no fact-checker has rated it true", "true", _rated("true")
    ),
    "rated_false": Measure(
        "a fact-checker has rated it false", "no fact-checker has rated it false", "false", _rated("false")
    ),
    SERIES_AGREES: Measure(
        "a trusted series bears it out", "no trusted series bears it out", "true", _calculated("agrees")
    ),
    SERIES_DIFFERS: Measure(
        "every fair reading of a trusted series gives another result",
        "no trusted series gives another result",
        "false",
        _calculated("differs"),
    ),
    ADVISOR: Measure("the advisor doubts it", "the advisor believes it", "false", lambda *_: None, "triage"),
}


def measured(item: Item) -> Iterator[Atom]:
    if item.advice is not None:
        yield Atom(ADVISOR, 0, "answered", item.advice, scorer=MEASURED)
    for name, measure in MEASURES.items():
        values = (
            (passage, measure.value(item, passage))
            for passage in (item.passages if name in SAMENESS else item.heard)
        )
        for slot, (passage, value) in enumerate(each for each in values if each[1] is not None):
            yield Atom(name, slot, "answered", value, passage_id=passage.passage_id, scorer=MEASURED)
