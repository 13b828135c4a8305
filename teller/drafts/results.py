"""A draft's check, as programs and pages receive it. Every value is plain JSON."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from typing_extensions import TypedDict  # before Python 3.12, pydantic can describe no other

from teller.drafts.records import DraftPart, ProblemKind

Outcome = Literal["wrong", "not_found", "borne_out", "nothing_raised", "not_checked"]


class QuoteResult(TypedDict):
    text: str
    source: str
    where: str | None
    url: str | None


class ProblemResult(TypedDict):
    kind: ProblemKind
    claimed: str
    stated: str | None
    start: int
    end: int
    in_words: str
    quote: QuoteResult | None


class PlacedSentence(TypedDict):
    sentence: str
    part: DraftPart
    paragraph: int


@dataclass(frozen=True)
class DraftCheck:
    """A check whose files have been read. Its work is done as `results` is read."""

    sentences: list[PlacedSentence]
    notes: list[str]
    """What could not be read or checked, a sentence each."""
    results: Iterator[dict[str, Any]]
    """One for each sentence, in order. It has the keys of `teller check --json` and of `PlacedSentence`, and:
    `problems` (of `ProblemResult`), `outcome` (an `Outcome`) and `passages` (of `QuoteResult`)."""
