"""What an explanation is written about, and each attempt at one."""

from dataclasses import dataclass
from typing import Literal

from teller.decision.status import Stance, Status
from teller.explain.settings import Opinion as Opinion

Side = Literal["true", "false", "undecided"]
Kind = Literal["commonsense", "style", "evidence", "round", "summary"]

RATIONALES: tuple[Kind, ...] = ("evidence", "commonsense", "style")


@dataclass(frozen=True)
class Quote:
    text: str
    stance: Stance
    source: str = ""
    """Its source, title and date, as words that an explanation may use."""
    url: str | None = None
    name: str = ""
    """How an explanation names its source: "The Port Authority (3 May 2025)"."""


@dataclass(frozen=True)
class Case:
    claim: str
    status: Status
    quotes: tuple[Quote, ...]
    built: str = ""
    """The explanation that was built from the rule, which a model's must add to."""

    @property
    def label(self) -> Side:
        return (
            "true"
            if self.status == "supported"
            else "false"
            if self.status == "contradicted"
            else "undecided"
        )


@dataclass(frozen=True)
class Attempt:
    """A draft. One with a `fault` is stored, and never published."""

    kind: Kind
    label: Side
    text: str | None
    fault: str | None = None
    round: int = 0
    question: str | None = None
    asked_by: str | None = None
    """An editor's name, or None when the questioner is the model."""
    is_repeat: bool = False
    ratings: dict[str, float] | None = None
    """The model's ratings, from 1 to 5, of the explanation that this round set out to improve."""
    weakest: str | None = None
    looked_up: tuple[Quote, ...] = ()
    """The passage that answers a round's question. The round's text is then that answer."""
    lean: float | None = None
    """What a rationale's label was read from: −1 for false, to 1 for true."""
