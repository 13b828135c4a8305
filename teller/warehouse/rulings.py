"""Editors' rulings, and moving those made on the desk's pages from its inbox, each exactly once."""

from teller.warehouse.connection import Reader, Writer, transaction
from teller.warehouse.requests import DeskRequest, not_done, set_aside_damaged, submitted
from teller.workspace import Workspace


def current_ruling(db: Reader, claim_id: str) -> dict[str, str] | None:
    query = "select claim_id, ruling, editor, reason from live.rulings where claim_id = ?"
    return next(iter(db.rows(query, [claim_id])), None)


def commit_rulings(workspace: Workspace) -> None:
    set_aside_damaged(workspace)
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
