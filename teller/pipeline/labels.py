"""What people say is true: editors' rulings, and imported labels."""

from pathlib import Path

from teller.decision.rules import Label
from teller.errors import InputError
from teller.pipeline.claims import register_claims
from teller.tables.reader import Row, read_table
from teller.warehouse.connection import transaction
from teller.workspace import Workspace

# Not 0 and 1: data sets disagree about which of them means false.
_SPELLINGS: dict[str, Label] = {
    **dict.fromkeys(["true", "real", "support", "supports", "supported"], "true"),
    **dict.fromkeys(["false", "fake", "refute", "refutes", "refuted", "contradict", "contradicted"], "false"),
}


def import_labels(workspace: Workspace, path: Path) -> tuple[int, int]:
    """Returns how many claims the file labels, and how many of those labels are new. All or nothing."""
    rows = read_table(path, required=["claim", "label"], optional=["labelled_at"], dates=["labelled_at"])
    labelled: dict[str, tuple[Label, Row]] = {}
    for row in rows:
        claim, word = " ".join((row.text("claim") or "").split()), row.text("label") or ""
        label = _SPELLINGS.get(word.casefold())
        if label is None:
            raise InputError(f"{path}, row {row.number}: the label {word[:40]!r} must be true or false.")
        earlier, first = labelled.setdefault(claim, (label, row))
        if earlier != label:
            raise InputError(
                f"{path}: rows {first.number} and {row.number} give one claim both labels; keep one."
            )
    if not labelled:
        raise InputError(f"{path} holds no labels.")
    claim_ids = register_claims(workspace, list(labelled))
    with transaction(workspace) as db:
        query = "select claim_id, arg_max(label, seq) as label from raw.imported_labels group by claim_id"
        held = {row["claim_id"]: row["label"] for row in db.rows(query)}
        new = [
            {"claim_id": claim_id, "label": label, "labelled_at": row.time("labelled_at"), "file": path.name}
            for claim_id, (label, row) in zip(claim_ids, labelled.values(), strict=True)
            if held.get(claim_id) != label
        ]
        db.append("imported_labels", new)
    return len(labelled), len(new)


def add_ruling(workspace: Workspace, claim_id: str, ruling: str, editor: str, reason: str) -> None:
    if not (editor.strip() and reason.strip()):
        raise InputError("A ruling needs the editor's name and a reason: give --by and --reason.")
    row = {"claim_id": claim_id, "ruling": ruling, "editor": editor.strip(), "reason": reason.strip()}
    with transaction(workspace) as db:
        if not db.value("select count(*) from live.claims where claim_id = ?", [claim_id]):
            raise InputError(f"There is no claim {claim_id}: the report and the verdicts mart give the ids.")
        if row not in db.rows(
            "select claim_id, ruling, editor, reason from live.rulings where claim_id = ?", [claim_id]
        ):
            db.append("rulings", [row])


def undo_ruling(workspace: Workspace, claim_id: str, editor: str | None = None) -> None:
    """Leaves the claim with no ruling. The one undone stays in its history."""
    with transaction(workspace) as db:
        if not db.value("select count(*) from live.rulings where claim_id = ?", [claim_id]):
            raise InputError(f"The claim {claim_id} has no ruling to undo.")
        db.append("rulings", [{"claim_id": claim_id, "editor": editor}])
