"""One way of working out one assertion."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from teller.statistics.calculations import Outcome, Plotted
from teller.statistics.lines import Line, Point
from teller.statistics.periods import Choice
from teller.text.statistical.amounts import Amount
from teller.text.statistical.assertions import Assertion

# Rates of growth are revised by so many points for each share of a level.
_POINTS_OF_GROWTH = 5
# A revision moves like figures together, so their order is surer than their levels.
_OF_AN_ORDER = 0.4


@dataclass(frozen=True)
class Question:
    """An assertion, put to one line."""

    assertion: Assertion
    line: Line
    today: date
    amount: Amount | None
    """In the line's own unit, where it is of the line's kind."""
    rivals: dict[str, Line] = field(default_factory=dict)
    """The same measure in the places that it is compared with."""
    places_ranked: int = 0
    """How many places a full ranking has."""
    is_of_its_table: bool = False
    """With no period, it is taken to be about the one that its table is for, however old that is."""


@dataclass(frozen=True)
class Sum:
    outcome: Outcome
    result: Point
    """With the cells and the steps that gave it."""
    stated: str
    unit: str | None
    line: Line
    is_fair: bool = True
    """See `Choice.is_fair`."""
    may_accuse: bool = True
    claimed: str | None = None
    """The claim's words, where the figure alone does not show what differs."""
    claimed_at: float | None = None
    """Where the line would be if the claim were right."""
    differs_in: Literal["figure", "direction", "date"] = "figure"
    notes: tuple[str, ...] = ()
    rival: Line | None = None
    ranking: tuple[Plotted, ...] = ()

    @property
    def cited(self) -> frozenset[str]:
        return frozenset(source.series_id for source, _ in self.result.used)


def slack_of(line: Line, choice: Choice) -> float:
    """How far a level may be from the one that the claimant saw."""
    point = choice.point
    revised = point.doubt * max(abs(point.value), _POINTS_OF_GROWTH * line.is_growth)
    return revised + choice.drift + (point.rounding if point.steps else 0.0)


def order_slack(line: Line, choice: Choice) -> float:
    """How far apart two figures must be for their order to be sure."""
    return _OF_AN_ORDER * slack_of(line, replace(choice, drift=0.0)) + choice.drift
