"""What people have changed of a desk's feeds, sources and settings, from its pages."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from teller.warehouse.connection import Reader, Writer

Outcome = Literal[
    "added",
    "changed",
    "replaced",
    "paused",
    "resumed",
    "removed",
    "withdrawn",
    "started",
    "sent",
    "unconfirmed",
    "unchanged",
    "refused",
    "failed",
]


@dataclass(frozen=True)
class Change:
    item: str
    outcome: Outcome
    old_value: str | None = None
    new_value: str | None = None
    note: str | None = None
    is_private: bool = False
    """The values and the note may name recipients, and are only for those who may change them."""


def record_changes(db: Writer, request_id: str, changes: Iterable[Change]) -> None:
    db.append("changes", [vars(each) | {"request_id": request_id} for each in changes])


def private_values(db: Reader, request_ids: list[str]) -> dict[int, dict[str, Any]]:
    """By `change_id`, what the `desk_changes` mart leaves out."""
    query = """
        select seq, old_value, new_value, note from raw.changes
        where is_private and request_id in (select unnest(?::varchar[]))
    """
    return {row.pop("seq"): row for row in db.rows(query, [request_ids])}
