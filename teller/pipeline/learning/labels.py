"""What people say is true: editors' rulings, imported labels, and fact-checks."""

from datetime import timedelta
from pathlib import Path

from teller.decision.rules import Label
from teller.documents.tables.reader import Row, read_table
from teller.errors import InputError
from teller.hashing import content_hash
from teller.pipeline.news.claims import register_claims
from teller.warehouse.claims import text_of
from teller.warehouse.connection import transaction
from teller.warehouse.labels import fact_check_labels, imported_labels, rated_claims
from teller.warehouse.rulings import current_ruling
from teller.workspace import Workspace

RULINGS = ("true", "false", "misleading", "dismissed")
MAX_REASON_CHARACTERS = 5_000
# Not 0 and 1: data sets disagree about which of them means false.
_SPELLINGS: dict[str, Label] = {
    **dict.fromkeys(["true", "real", "support", "supports", "supported"], "true"),
    **dict.fromkeys(["false", "fake", "refute", "refutes", "refuted", "contradict", "contradicted"], "false"),
}


def read_labels(path: Path) -> dict[str, tuple[Label, Row]]:
    """By claim."""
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
    return labelled


def import_labels(workspace: Workspace, path: Path) -> tuple[int, int]:
    """Returns how many claims the file labels, and how many of those labels are new. All or nothing."""
    labelled = read_labels(path)
    claim_ids = register_claims(workspace, list(labelled))
    with transaction(workspace) as db:
        held = imported_labels(db)
        new = [
            {"claim_id": claim_id, "label": label, "labelled_at": row.time("labelled_at"), "file": path.name}
            for claim_id, (label, row) in zip(claim_ids, labelled.values(), strict=True)
            if held.get(claim_id) != label
        ]
        db.append("imported_labels", new)
    return len(labelled), len(new)


def label_fact_checks(workspace: Workspace) -> int:
    """Takes recent fact-checks as labels. Returns how many are new.

    Each gets a claim of its own, apart from any like it in the news, since it is scored on older evidence.
    """
    settings, now = workspace.config.training, workspace.now()
    with transaction(workspace) as db:
        held = fact_check_labels(db)
        this_week = sum(taken_at > now - timedelta(days=6) for taken_at in held.values())
        room = max(0, settings.fact_checks_per_week - this_week)
        fresh = rated_claims(db, now - timedelta(days=settings.fact_check_days), now)
        named = {content_hash("fact-checked-claim/1", row["claim"]): row for row in fresh}
        new = [(id_, row) for id_, row in named.items() if id_ not in held][
            : room if settings.fact_check_days else 0
        ]
        db.append(
            "claims", [{"claim_id": id_, "claim": row["claim"], "checkworthiness": 1.0} for id_, row in new]
        )
        db.append(
            "imported_labels",
            [
                {"claim_id": id_, "label": row["label"], "file": row["checker"]}
                | dict.fromkeys(("labelled_at", "evidence_before"), row["reviewed_at"])
                for id_, row in new
            ],
        )
    return len(new)


def check_ruling(ruling: str, editor: str, reason: str) -> None:
    if ruling not in RULINGS:
        raise InputError(f"Choose a ruling: one of the words {', '.join(RULINGS)}.")
    if not (editor.strip() and reason.strip()):
        raise InputError("A ruling needs the editor's name and a reason: give both.")
    if len(reason) > MAX_REASON_CHARACTERS or len(editor) > MAX_REASON_CHARACTERS:
        raise InputError(f"The reason is over the limit of {MAX_REASON_CHARACTERS:,} characters: shorten it.")


def add_ruling(workspace: Workspace, claim_id: str, ruling: str, editor: str, reason: str) -> None:
    check_ruling(ruling, editor, reason)
    row = {"claim_id": claim_id, "ruling": ruling, "editor": editor.strip(), "reason": reason.strip()}
    with transaction(workspace) as db:
        if not text_of(db, claim_id):
            raise InputError(f"There is no claim {claim_id}: the report and the verdicts mart give the ids.")
        if row != current_ruling(db, claim_id):
            db.append("rulings", [row])


def undo_ruling(workspace: Workspace, claim_id: str, editor: str | None = None) -> None:
    """Leaves the claim with no ruling. The one undone stays in its history."""
    with transaction(workspace) as db:
        if not current_ruling(db, claim_id):
            raise InputError(f"The claim {claim_id} has no ruling to undo.")
        db.append("rulings", [{"claim_id": claim_id, "editor": editor}])
