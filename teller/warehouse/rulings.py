"""Editors' rulings, and moving the decisions made on the desk's pages from its inbox, each exactly once."""

from collections.abc import Callable
from functools import partial

from teller.failures import Attempts, Subject
from teller.warehouse.connection import Reader, Writer, transaction
from teller.warehouse.failures import failures_in, record_outcomes
from teller.warehouse.requests import DeskRequest, not_done, set_aside_damaged, submitted
from teller.workspace import Workspace


def current_ruling(db: Reader, claim_id: str) -> dict[str, str] | None:
    query = "select claim_id, ruling, editor, reason from live.rulings where claim_id = ?"
    return next(iter(db.rows(query, [claim_id])), None)


def commit_rulings(workspace: Workspace) -> None:
    damaged = set_aside_damaged(workspace)
    rulings = [each for each in submitted(workspace) if each.is_a_decision]
    if not (rulings or damaged):
        return
    cause = "Its file was damaged: ask its author to send it again."
    with transaction(workspace) as db:
        record_outcomes(
            db, "carry_out", {Subject("request", each.stem, each.name): cause for each in damaged}
        )
    attempt_requests(workspace, rulings, partial(_commit_ruling, workspace))


def attempt_requests(
    workspace: Workspace, requests: list[DeskRequest], work: Callable[[DeskRequest], None]
) -> int:
    """Does those that are not done, and returns how many they are. One that raises stays in the inbox."""
    with transaction(workspace) as db:
        failures = failures_in(db, "carry_out")
        due = [each for each in not_done(db, requests) if not failures.holds(_subject(each), db.now)]
    attempts = Attempts(_subject)
    try:
        attempts.singly(due, work)
    finally:
        with transaction(workspace) as db:
            record_outcomes(db, "carry_out", attempts.outcomes)
    return len(due)


def _subject(request: DeskRequest) -> Subject:
    return Subject("request", request.request_id, f"{request.kind} by {request.made_by}: {request.subject}")


def _commit_ruling(workspace: Workspace, request: DeskRequest) -> None:
    subject, decision = ("claim_id", "ruling") if request.kind == "ruling" else ("finding_id", "decision")
    row = {
        subject: request.subject,
        decision: request.ruling,
        "editor": request.made_by,
        "reason": request.text,
    }
    with transaction(workspace) as db:
        if not_done(db, [request]):  # another process may have just done it
            # Who has a finding is read from the requests themselves.
            if request.kind in ("ruling", "dismissal"):
                # A ruling dates from when the editor made it.
                Writer(db.connection, request.made_at).append(f"{request.kind}s", [row])
            record_request(db, request)


def record_request(db: Writer, request: DeskRequest, error: str | None = None) -> None:
    row = {name: getattr(request, name) for name in ("request_id", "made_at", "kind", "made_by", "subject")}
    db.append("requests", [row | {"error": error}])
