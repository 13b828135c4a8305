"""An editor's putting a finding away, and bringing it back."""

from typing import Literal

from teller.errors import InputError
from teller.pipeline.learning.labels import MAX_REASON_CHARACTERS
from teller.pipeline.reporting.marts import build_marts
from teller.warehouse.connection import Reader, transaction
from teller.warehouse.findings import current_dismissal
from teller.workspace import Workspace

Decision = Literal["dismissed", "not_the_same"]


def dismiss_finding(
    workspace: Workspace, finding_id: str, decision: Decision | None, editor: str, reason: str = ""
) -> None:
    """A decision of None restores it."""
    row = {
        "finding_id": finding_id,
        "decision": decision,
        "editor": editor.strip(),
        "reason": reason.strip() or None,
    }
    build_marts(workspace)
    with transaction(workspace) as db:
        check_dismissal(db, finding_id, decision, editor, reason)
        standing = current_dismissal(db, finding_id)
        if not (decision or standing):
            raise InputError(f"The finding {finding_id} has not been dismissed.")
        if row != standing:
            db.append("dismissals", [row])


def check_dismissal(db: Reader, finding_id: str, decision: Decision | None, editor: str, reason: str) -> None:
    if not editor.strip():
        raise InputError("A dismissal needs the editor's name: give --by.")
    if len(editor) + len(reason) > MAX_REASON_CHARACTERS:
        raise InputError(f"The reason is over the limit of {MAX_REASON_CHARACTERS:,} characters: shorten it.")
    if not (kind := db.value("select kind from findings where finding_id = ?", [finding_id])):
        raise InputError(f"There is no finding {finding_id}: the report and the findings mart give the ids.")
    if decision == "not_the_same" and kind != "repeat":
        raise InputError("Only a repeat can be called not the same claim: dismiss this finding instead.")
