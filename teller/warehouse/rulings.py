"""Moving the desk's rulings from its inbox into the warehouse, each exactly once."""

from teller.warehouse.connection import Writer, transaction
from teller.warehouse.requests import DeskRequest, not_done, submitted
from teller.workspace import Workspace


def commit_rulings(workspace: Workspace) -> None:
    if not (rulings := [each for each in submitted(workspace) if each.kind == "ruling"]):
        return
    with transaction(workspace) as db:
        for each in not_done(db, rulings):
            row = {
                "claim_id": each.subject,
                "ruling": each.ruling,
                "editor": each.made_by,
                "reason": each.text,
            }
            # A ruling dates from when the editor made it.
            Writer(db.connection, each.made_at).append("rulings", [row])
            record_request(db, each)


def record_request(db: Writer, request: DeskRequest, error: str | None = None) -> None:
    row = {name: getattr(request, name) for name in ("request_id", "made_at", "kind", "made_by", "subject")}
    db.append("requests", [row | {"error": error}])
