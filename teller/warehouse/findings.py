"""The states of repeats, discrepancies and corrections, and editors' dismissals of any finding."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from teller.stories.findings import Finding
from teller.warehouse.connection import Reader, Writer


def update_findings(
    db: Writer, findings: Sequence[Finding], lapsing: str, story_ids: Sequence[str] | None = None
) -> int:
    """Appends those that are new or have changed, and returns how many are new.

    Any other of the kind `lapsing`, in those stories or else in any, is marked as no longer holding.
    """
    query = """
        select * exclude (found_at), finding_id in (select finding_id from live.dismissals) as is_put_away
        from live.findings
        where finding_id in (select unnest($ids::varchar[]))
            or (kind = $kind and holds and coalesce(list_contains($stories::varchar[], story_id), true))
    """
    current = {each.finding_id: asdict(each) for each in findings}
    stored = {
        row["finding_id"]: row
        for row in db.rows(query, {"ids": list(current), "kind": lapsing, "stories": story_ids})
    }
    # A dismissed finding is left as it was, so that restoring it brings it back at once.
    dismissed = {each for each, row in stored.items() if row.pop("is_put_away")}
    lapsed = [row | {"holds": False} for each, row in stored.items() if each not in {*current, *dismissed}]
    db.append("findings", [*(row for each, row in current.items() if row != stored.get(each)), *lapsed])
    return len(current.keys() - stored.keys())


def current_dismissal(db: Reader, finding_id: str) -> dict[str, Any] | None:
    query = "select finding_id, decision, editor, reason from live.dismissals where finding_id = ?"
    return next(iter(db.rows(query, [finding_id])), None)
