"""The durable inbox for what people ask of the desk's pages, which never open the warehouse."""

import json
import logging
import time
import uuid
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from teller.files import replacing
from teller.warehouse.connection import Reader
from teller.workspace import Workspace

log = logging.getLogger(__name__)

FeedKind = Literal["feed", "feed_list", "pause_feed", "resume_feed", "remove_feed"]
SourceKind = Literal["upload", "site", "starter_sources", "withdraw", "remove_source"]
SettingsKind = Literal["settings", "test_email"]
Kind = Literal[
    "ruling",
    "dismissal",
    "take",
    "hand_back",
    "promote",
    "check",
    "ask",
    "preview",
    "run",
    FeedKind,
    SourceKind,
    SettingsKind,
]
DECISIONS = ("ruling", "dismissal", "take", "hand_back")


@dataclass(frozen=True)
class DeskRequest:
    request_id: str
    made_at: datetime
    kind: Kind
    made_by: str
    subject: str
    """A claim's id or text, the id of a finding or a rule set, or the name of what is to be changed."""
    text: str | None = None
    """The reason for a ruling or a dismissal, a question, or the particulars of a change as JSON."""
    ruling: str | None = None
    """A ruling's or a dismissal's decision. None undoes the last."""

    @property
    def particulars(self) -> Any:
        return json.loads(self.text or "null")

    @property
    def is_a_decision(self) -> bool:
        """It needs no model, so whoever next opens the warehouse commits it."""
        return self.kind in DECISIONS


_FORMAT = TypeAdapter(DeskRequest)


def submit(
    workspace: Workspace,
    kind: Kind,
    made_by: str,
    subject: str,
    text: str | None = None,
    ruling: str | None = None,
) -> None:
    """On disk when this returns. Ids sort by time, so requests are carried out in order."""
    request_id = f"{time.time_ns()}-{uuid.uuid4().hex[:6]}"
    request = DeskRequest(request_id, workspace.now(), kind, made_by, subject, text, ruling)
    with replacing(_folder(workspace) / f"{request_id}.json") as draft:
        draft.write_bytes(_FORMAT.dump_json(request))


def submitted(workspace: Workspace) -> list[DeskRequest]:
    """Oldest first, less any damaged. A request stays here until a snapshot shows what came of it."""
    return [request for _, request in _inbox(workspace) if request]


def set_aside_damaged(workspace: Workspace) -> list[Path]:
    """Renames the files that hold no request, and returns their new paths."""
    moved = []
    for file in (file for file, request in _inbox(workspace) if request is None):
        log.warning("%s is damaged, and has been set aside.", file)
        with suppress(FileNotFoundError):  # another process has just done so
            moved.append(file.replace(file.with_suffix(".damaged")))
    return moved


def _inbox(workspace: Workspace) -> Iterator[tuple[Path, DeskRequest | None]]:
    for file in sorted(_folder(workspace).glob("*.json")):
        try:
            yield file, _FORMAT.validate_json(file.read_bytes())
        except FileNotFoundError:
            continue
        except ValidationError:
            yield file, None


def not_done(db: Reader, requests: list[DeskRequest]) -> list[DeskRequest]:
    query = "select request_id from raw.requests where request_id in (select unnest(?::varchar[]))"
    done = set(db.column(query, [[each.request_id for each in requests]]))
    return [each for each in requests if each.request_id not in done]


def forget(workspace: Workspace, requests: Collection[DeskRequest]) -> None:
    for each in requests:
        (_folder(workspace) / f"{each.request_id}.json").unlink(missing_ok=True)


def _folder(workspace: Workspace) -> Path:
    return workspace.state / "inbox" / "requests"
