"""The beats that claims and findings have been sorted into."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from teller.stories.records import Said
from teller.warehouse.connection import Reader, Writer
from teller.warehouse.repeats import sighted


def unsorted(db: Reader, since: datetime, recipe: str) -> list[Said]:
    """Recent claims and findings that were not sorted by this recipe. A finding stands for its first excerpt.

    The recipe of a desk with no beats is empty, and needs only the undoing of any other.
    """
    marks = dict(
        db.connection.execute(
            "select item_id, arg_max(recipe, seq) from raw.beat_marks where recorded_at >= ? group by 1",
            [since],
        ).fetchall()
    )
    if not (recipe or any(marks.values())):
        return []
    claims = {each.said.claim_id: each.said for each in reversed(sighted(db, since)) if each.is_a_claim}
    findings = db.records(
        Said,
        """
        select
            finding_id as claim_id, proof[1].sentence as claim, proof[1].sentence as wording,
            proof[1].title as headline, proof[1].outlet as outlet
        from live.findings where found_at >= ?
        """,
        [since],
    )
    return [each for each in (*claims.values(), *findings) if marks.get(each.claim_id, "") != recipe]


def add_marks(db: Writer, items: Sequence[Said], beats: Sequence[Mapping[str, str]], recipe: str) -> None:
    db.append(
        "beat_marks",
        (
            {"item_id": item.claim_id, "recipe": recipe}
            | {"beats": [{"beat": beat, "reason": reason} for beat, reason in its.items()]}
            for item, its in zip(items, beats, strict=True)
        ),
    )
