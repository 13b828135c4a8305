"""The items that a step failed on, and when each is tried again."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from teller.code_version import code_version
from teller.failures import Subject
from teller.hashing import content_hash
from teller.warehouse.connection import Reader, Writer

FailedStep = Literal[
    "poll", "extract", "group", "read", "look_up", "score", "compare", "find_repeats", "explain", "carry_out"
]

# Some faults pass by themselves, so the same attempt is made a few times before it waits for a change.
_MOST_TRIES = 3
_PAUSE = timedelta(hours=1)
_LONGEST_ITEM = 300


@dataclass(frozen=True)
class Failure:
    item_id: str
    kind: str
    item: str
    attempt: str
    tries: int
    cause: str
    last_failed_at: datetime


@dataclass(frozen=True)
class Failures:
    """Those of one step that still stand."""

    by_id: Mapping[str, Failure]

    def holds(self, subject: Subject, now: datetime) -> bool:
        """Whether the item is to be left alone, since it would only fail again."""
        failure = self.by_id.get(subject.item_id)
        if failure is None or failure.attempt != attempt_of(subject.content):
            return False
        return failure.tries >= _MOST_TRIES or abs(now - failure.last_failed_at) < _PAUSE


def attempt_of(content: str) -> str:
    return content_hash("attempt/1", code_version(), content)


def failures_in(db: Reader, step: FailedStep) -> Failures:
    query = "select * exclude (step, first_failed_at) from live.failures where step = ?"
    return Failures({each.item_id: each for each in db.records(Failure, query, [step])})


def record_outcomes(db: Writer, step: FailedStep, outcomes: Mapping[Subject, str | None]) -> None:
    """Adds each failure, and marks as mended each item that had failed and has no cause now."""
    standing = failures_in(db, step).by_id if outcomes else {}
    failing = {subject.item_id for subject, cause in outcomes.items() if cause}
    rows = []
    for subject, cause in outcomes.items():
        before = standing.get(subject.item_id)
        if cause or (before and subject.item_id not in failing):
            attempt = attempt_of(subject.content)
            rows.append(
                {
                    "step": step,
                    "item_id": subject.item_id,
                    "kind": subject.kind,
                    "item": _storable(subject.item)[:_LONGEST_ITEM],
                    "attempt": attempt,
                    "tries": before.tries + 1 if before and before.attempt == attempt else 1,
                    "cause": cause and _storable(cause),
                }
            )
    db.append("failures", rows)


def _storable(text: str) -> str:
    """Half of a character may be the very thing that the item failed on."""
    return text.encode(errors="replace").decode()
