"""What programs are given, from Python and over HTTP. Every value is plain JSON."""

from collections.abc import Iterable
from typing import Any, Literal

# Before Python 3.12, pydantic can describe only this TypedDict, and the OpenAPI document needs it to.
from typing_extensions import TypedDict

from teller.drafts.results import Outcome, PlacedSentence, ProblemResult, QuoteResult

Status = Literal["contradicted", "disputed", "unverified", "supported"]
Ruling = Literal["true", "false", "misleading", "dismissed"]


class ConflictResult(TypedDict):
    """The point on which a claim and its source differ, in the words of each."""

    kind: str
    claimed: str
    stated: str


class EvidenceResult(TypedDict):
    """A passage of a trusted source, or with `is_worked_out` a sum that Teller did on its figures."""

    quote: str
    stance: Literal["supports", "contradicts", "neutral"]
    source: str
    url: str | None
    title: str | None
    passage_id: str
    note: str | None
    figures: list[dict[str, Any]] | None
    checker: str | None
    rating_wording: str | None
    published_at: str | None
    is_worked_out: bool


class AtomResult(TypedDict):
    """A question that the rules ask, and its answer."""

    question: str
    state: str
    value: float | None
    passage_id: str | None
    reason: str | None


class CheckResult(TypedDict):
    """A line of `teller check --json`. With a `failure`, the claim may have no status."""

    claim: str
    claim_id: str | None
    status: Status | None
    risk: float | None
    ruling: Ruling | None
    rule: str | None
    rule_set_id: str | None
    explanation: str | None
    flip: str | None
    conflict: ConflictResult | None
    conflict_in_words: str | None
    calculation: dict[str, Any] | None
    speaker: str | None
    status_is_about: str | None
    priority: float | None
    rule_risk: float | None
    base_rate: float | None
    generated: str | None
    opinion: str | None
    evidence: list[EvidenceResult]
    atoms: list[AtomResult]
    answers: list[dict[str, Any]]
    failure: str | None


class SentenceResult(CheckResult, PlacedSentence):
    """A line of `teller check --draft --json`. `problems` is empty when all is well."""

    problems: list[ProblemResult]
    outcome: Outcome
    passages: list[QuoteResult]


class DraftResults(list[SentenceResult]):
    """A result for each sentence, in order. `notes` says what could not be read or checked."""

    def __init__(self, results: Iterable[SentenceResult], notes: Iterable[str]) -> None:
        super().__init__(results)
        self.notes = list(notes)


class AddedEvidence(TypedDict):
    """Counts of documents. `is_whole` is false if the source failed part of the way through.

    `tables` says what was made of each table of figures, and `notes` what was left out, and why.
    """

    added: int
    withdrawn: int
    is_whole: bool
    tables: list[str]
    notes: list[str]
