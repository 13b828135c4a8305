"""The changes that a page lists: those that are waiting, the latest result, and who made the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import groupby
from typing import Any

from teller.desk.forms import User
from teller.desk.setup.table_options import in_the_forms_words
from teller.desk.view import View
from teller.pipeline.operations.settings_changes import already_made
from teller.warehouse.changes import private_values
from teller.warehouse.requests import DeskRequest

_REQUESTS_LISTED = 20
_FRESH_FOR = timedelta(minutes=10)
_HIDDEN = dict.fromkeys(["old_value", "new_value", "note"])
_LATEST = """
from desk_changes
where kind in (select unnest($kinds::varchar[]))
qualify dense_rank() over (order by request_id desc) <= $most
order by request_id desc, change_id
"""


@dataclass(frozen=True)
class Done:
    made_by: str
    made_at: datetime
    changes: list[dict[str, Any]]


@dataclass(frozen=True)
class History:
    waiting: list[DeskRequest]
    failed: list[tuple[DeskRequest, str]]
    done: list[Done]
    """Newest first."""
    fresh: Done | None
    """What came of this user's last request, if that was a moment ago."""


def history_of(view: View, user: User, kinds: Sequence[str]) -> History:
    rows = view.db.rows(_LATEST, {"kinds": list(kinds), "most": _REQUESTS_LISTED})
    if user.may_manage:
        private = private_values(view.db, list({row["request_id"] for row in rows if row["is_private"]}))
        rows = [row | private.get(row["change_id"], {}) for row in rows]
    rows = [row | {"note": row["note"] and in_the_forms_words(row["note"])} for row in rows]
    pending = [each for each in view.pending if each.kind in kinds]
    done = [_unrecorded(each, user) for each in reversed(pending) if each.kind == "settings"]
    for _, group in groupby(rows, lambda row: row["request_id"]):
        changes = list(group)
        done.append(Done(changes[0]["made_by"], changes[0]["made_at"].replace(tzinfo=UTC), changes))
    waiting = [each for each in pending if each.kind != "settings"]
    failed = [(each, cause) for each, cause in view.failed if each.kind in kinds]
    own = next((each for each in done if each.made_by == user.name), None)
    is_overtaken = any(each.made_by == user.name for each in waiting)
    is_fresh = own and not is_overtaken and view.workspace.now() - own.made_at < _FRESH_FOR
    return History(waiting, failed, done, own if is_fresh else None)


def _unrecorded(request: DeskRequest, user: User) -> Done:
    """A setting takes effect before the warehouse has its record."""
    changes = [
        vars(each) | (_HIDDEN if each.is_private and not user.may_manage else {})
        for each in already_made(request)
    ]
    return Done(request.made_by, request.made_at, changes)
