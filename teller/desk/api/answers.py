"""What the routes give back. These shapes describe it, in the OpenAPI document."""

import json
from typing import Any, Literal

from fastapi.responses import Response
from typing_extensions import TypedDict

from teller.desk.visits import HEADERS
from teller.library.results import CheckResult, Ruling, SentenceResult

API_HEADERS = HEADERS | {"X-Content-Type-Options": "nosniff"}


def as_json(value: object, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    """Written as ASCII, so that half of a character in what was sent cannot fail it."""
    return Response(json.dumps(value), status, API_HEADERS | (headers or {}), "application/json")


class Refusal(TypedDict):
    """Any failure. `error` names its cause, and what to do."""

    error: str
    status: int


class CheckedClaims(TypedDict):
    """A result for each claim, in order. `notes` are warnings, such as that the desk has no evidence."""

    results: list[CheckResult]
    notes: list[str]


class CheckedDraft(TypedDict):
    """A result for each sentence, in order. `notes` says what could not be read or checked."""

    results: list[SentenceResult]
    notes: list[str]


class RecordedRuling(TypedDict):
    """It is on disk, and shows in the pages and the findings. With `is_in_marts`, SQL has it too."""

    claim_id: str
    ruling: Ruling
    editor: str
    reason: str
    is_in_marts: bool


class PageOfRows(TypedDict):
    """A repeated column name gets a suffix. `next_offset` is null on the last page."""

    columns: list[str]
    rows: list[dict[str, Any]]
    next_offset: int | None


class Finding(TypedDict):
    """A row of the `findings` mart, with its story's headline and its claim's verdict. Times are in UTC.

    `proof` has the outlets' own sentences, and `ruled` the ruling that it repeats. For a contradicted or
    disputed claim, the proof is its verdict's `evidence`.
    """

    finding_id: str
    kind: Literal["contradicted", "disputed", "repeat", "discrepancy", "correction"]
    claim_id: str | None
    story_id: str | None
    headline: str | None
    found_at: str
    summary: str
    state: Literal["open", "dismissed", "not_the_same", "ruled", "lapsed", "merged"]
    priority: float
    proof: list[dict[str, Any]]
    notice: str | None
    ruled: dict[str, Any] | None
    beats: list[str]
    dismissed_by: str | None
    dismissal_reason: str | None
    dismissed_at: str | None
    verdict: CheckResult | None


class PageOfFindings(TypedDict):
    """`total` counts those of every page. `next_offset` is null on the last."""

    day: str
    total: int
    findings: list[Finding]
    next_offset: int | None
