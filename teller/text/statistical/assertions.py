"""What a claim asserts of a statistic: measure, place, period, operation and value."""

from dataclasses import dataclass
from typing import Literal

from teller.text.statistical.amounts import Amount
from teller.text.statistical.rates import Rate
from teller.text.statistical.times import Time
from teller.text.statistical.words import GROWTH, PRICE, Word

Operation = Literal[
    "level", "change", "factor", "direction", "record", "run", "rank", "comparison", "average", "total",
    "throughout",
]  # fmt: skip
CHANGES = ("change", "factor", "direction")
OVER_A_SPAN = ("average", "total", "throughout")
ALL_PLACES, ALL_PARTS = "", "parts"
"""Rivals in a ranking: every like place that the table has, or that only if they are parts of a country."""


@dataclass(frozen=True)
class Subject:
    """What a clause is about."""

    words: tuple[Word, ...] = ()
    borrowed: frozenset[str] = frozenset()
    """The keys of the whole claim, which this clause may leave unsaid."""
    names: frozenset[str] = frozenset()
    """The keys of its words that are proper names."""
    places: tuple[str, ...] = ()
    rate: Rate | None = None
    is_plain: bool = True
    """False where the sentence may mean another measure than these words show: it is never accused."""
    counts_everyone: bool = False
    """Its "people" are the population, and not some of it that something happened to."""
    pair: tuple[str, str] | None = None
    """The keys of two things that it may add together, as in "wind and solar"."""

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(each.key for each in self.words)

    @property
    def is_growth(self) -> bool:
        return GROWTH in self.keys

    @property
    def is_of_prices(self) -> bool:
        return PRICE in self.keys

    @property
    def form(self) -> Literal["rate", "number"] | None:
        texts = {each.text.lower() for each in self.words}
        is_rate = texts & {"rate", "rates", "share", "proportion", "percentage", "ratio"}
        return "rate" if is_rate else "number" if texts & {"number", "numbers"} else None


@dataclass(frozen=True)
class Assertion:
    operation: Operation
    wording: str
    position: int = 0
    subject: Subject = Subject()
    amount: Amount | None = None
    direction: int = 0
    at: Time | None = None
    base: Time | None = None
    count: int = 0
    """A rank, or the length of a run."""
    pace: int | None = None
    """In months: each step of a run, or what a rate of growth is reckoned over."""
    first_year: int = 0
    """When records began, if a claim of a record says."""
    rival: str | None = None
    """The place that it is compared with, or the group that it is ranked in."""
    clause: str = ""
    is_denied: bool = False
    is_at_least: bool = False
    """A longer run would bear it out too."""
    is_start: bool = False
    """It is the level that a change went from."""
    is_implied: bool = False
    """It is only the verb of "rose to 5%", or a start that is given no time."""
    is_past: bool = False
    moment: Literal["moved to", "hit", "peaked"] | None = None
    """It is about some moment within its period, as "hit 11% in 2022" is."""
    is_share: bool = False
    """It is worded as a part of something."""
    is_aside: bool = False

    @property
    def is_dated(self) -> bool:
        return bool(self.at and self.at.interval)

    @property
    def is_percent(self) -> bool:
        return bool(self.amount and self.amount.kind in ("%", "points"))

    @property
    def is_relative(self) -> bool:
        """It gives no figure in the measure's own unit."""
        return self.amount is None or self.amount.kind in ("%", "points", "times")

    @property
    def is_yearly(self) -> bool:
        return bool(self.subject.rate and self.subject.rate.noun == "year") or self.pace == 12

    @property
    def is_optional(self) -> bool:
        """The claim can be supported even if no series speaks to this."""
        return self.is_aside or (self.is_implied and self.amount is None)


@dataclass(frozen=True)
class ClaimReading:
    assertions: tuple[Assertion, ...] = ()
    asides: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    """The clauses that assert something else."""
