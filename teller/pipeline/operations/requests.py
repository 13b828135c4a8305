"""Carrying out what people have asked of the desk's pages."""

from functools import partial

from filelock import FileLock

from teller.errors import InputError
from teller.pipeline.learning.rule_control import preview_rules
from teller.pipeline.operations import feed_changes, settings_changes, source_changes
from teller.pipeline.reporting.explaining import ask_about
from teller.pipeline.scoring.checking import check_claims
from teller.pipeline.scoring.rules import promote_rules
from teller.warehouse.changes import Change, record_changes
from teller.warehouse.connection import transaction
from teller.warehouse.requests import DeskRequest, submitted
from teller.warehouse.rulings import attempt_requests, commit_rulings, record_request
from teller.workspace import Workspace

_WITH_NO_MODEL = feed_changes.BY_KIND | settings_changes.BY_KIND
_CHANGES = _WITH_NO_MODEL | source_changes.BY_KIND


def carry_out_requests(workspace: Workspace) -> int:
    """Returns how many. A mistake is recorded for its author to see. In an outage, the request waits."""
    workspace.state.mkdir(parents=True, exist_ok=True)
    with FileLock(workspace.state / "requests.lock"):
        commit_rulings(workspace)
        waiting = [each for each in submitted(workspace) if not each.is_a_decision]
        # Those that need no model go first, so that a model that is down does not hold them up.
        waiting.sort(key=lambda each: each.kind not in ("promote", *_WITH_NO_MODEL))
        return attempt_requests(workspace, waiting, partial(_answer, workspace))


def _answer(workspace: Workspace, request: DeskRequest) -> None:
    changes: list[Change] = []
    try:
        if change := _CHANGES.get(request.kind):
            changes, error = change(workspace, request), None
        else:
            error = _carry_out(workspace, request)
    except InputError as mistake:
        error = str(mistake)
        changes = [Change(request.subject, "refused", note=error)] if request.kind in _CHANGES else []
    with transaction(workspace) as db:
        record_changes(db, request.request_id, changes)
        record_request(db, request, error)


def _carry_out(workspace: Workspace, request: DeskRequest) -> str | None:
    match request.kind:
        case "promote":
            reason = f"Made live by {request.made_by}. {request.text or ''}".strip()
            promote_rules(workspace, request.subject, reason)
        case "check":
            return check_claims(workspace, [request.subject])[0]["failure"]
        case "ask":
            ask_about(workspace, request.subject, request.text or "", request.made_by)
        case "preview":
            preview_rules(workspace, request.subject)
    return None
