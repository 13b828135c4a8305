"""What a check against statistics leaves behind: enough for an editor to do the sum again by hand."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

Outcome = Literal["agrees", "differs", "undecided"]
WORST_FIRST = ("differs", "undecided", "agrees")
# The notes that qualify a right figure are found by these words, in stored calculations too.
CHOSEN_START, LATER_REVISION = "The start matters", "has since been revised"


@dataclass(frozen=True)
class Cell:
    """One figure, as its source published it."""

    series_id: str
    series: str
    place: str | None
    period: str
    value: float
    unit: str | None
    source: str
    url: str | None = None
    published_at: datetime | None = None
    flag: str | None = None


@dataclass(frozen=True)
class Plotted:
    label: str
    """A period, or in a ranking a place."""
    on: date
    value: float
    is_used: bool = False


@dataclass(frozen=True)
class Trace:
    name: str
    points: tuple[Plotted, ...]


@dataclass(frozen=True)
class Chart:
    title: str
    unit: str | None
    traces: tuple[Trace, ...]
    claimed: Plotted | None = None
    """Where the series would be if the claim were right, labelled in the claim's words."""
    kind: Literal["lines", "bars"] = "lines"


@dataclass(frozen=True)
class Calculation:
    operation: str
    outcome: Outcome
    claimed: str
    stated: str
    """The result in words, such as "a fall of 2.1%"."""
    result: float
    unit: str | None
    arithmetic: str
    cells: tuple[Cell, ...]
    chart: Chart
    notes: tuple[str, ...] = ()
    revision: str | None = None
    """How its cells have differed between releases."""
    differs_in: Literal["figure", "direction", "date"] = "figure"
