"""Carrying out what people have asked of the desk's pages."""

from filelock import FileLock

from teller.errors import InputError, TellerError
from teller.pipeline.learning.rule_control import preview_rules
from teller.pipeline.news.feeds import add_feeds
from teller.pipeline.reporting.explaining import ask_about
from teller.pipeline.scoring.checking import check_claims
from teller.pipeline.scoring.rules import promote_rules
from teller.warehouse.connection import transaction
from teller.warehouse.requests import DeskRequest, not_done, submitted
from teller.warehouse.rulings import commit_rulings, record_request
from teller.workspace import Workspace


def carry_out_requests(workspace: Workspace) -> int:
    """Returns how many. A mistake is recorded for its author to see; after any other failure, it waits."""
    workspace.state.mkdir(parents=True, exist_ok=True)
    with FileLock(workspace.state / "requests.lock"):
        commit_rulings(workspace)
        with transaction(workspace) as db:
            waiting = [each for each in not_done(db, submitted(workspace)) if each.kind != "ruling"]
        # Those that need no model go first, so that a model that is down does not hold them up.
        for request in sorted(waiting, key=lambda each: each.kind not in ("feed", "promote")):
            try:
                error = _carry_out(workspace, request)
            except InputError as mistake:
                error = str(mistake)
            with transaction(workspace) as db:
                record_request(db, request, error)
    return len(waiting)


def _carry_out(workspace: Workspace, request: DeskRequest) -> str | None:
    match request.kind:
        case "feed":
            try:
                add_feeds(workspace, request.subject, typed=False)
            except TellerError as error:
                return str(error)
        case "promote":
            promote_rules(workspace, request.subject, f"Made live by {request.made_by}.")
        case "check":
            check_claims(workspace, [request.subject])
        case "ask":
            ask_about(workspace, request.subject, request.text or "", request.made_by)
        case "preview":
            preview_rules(workspace, request.subject)
    return None
