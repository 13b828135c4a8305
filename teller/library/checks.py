"""Checking claims, and storing their verdicts. With a resident process, nothing heavy is imported."""

import logging
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from teller.errors import InputError
from teller.library.handing_over import Body, by_the_resident_or_here, workspace_for
from teller.turns import awaited
from teller.workspace import Workspace

if TYPE_CHECKING:
    from teller.items import ClaimContext

log = logging.getLogger(__name__)

# A longer list is batch work, which other people's checks go ahead of.
_MOST_AWAITED = 10
# A longer one stays in the process that asked, so that it stops when that does.
MOST_HANDED_OVER = 100

_Shown = list[tuple[dict[str, Any], str]]
"""Results, each with its text for the terminal, which would take a command a second to import."""


def checked(home: Path, as_of: datetime | None, claims: Sequence[Mapping[str, str | None]]) -> _Shown:
    """Each has a `claim`, and may have a `date` in ISO 8601 with a zone, a `place` and a `speaker`."""
    body = {"claims": list(claims), "as_of": as_of and as_of.isoformat()}
    if len(claims) > MOST_HANDED_OVER:
        return carry_out_check(home, body)
    return [(result, text) for result, text in by_the_resident_or_here(home, "/check", carry_out_check, body)]


def carry_out_check(home: Path, body: Body) -> _Shown:
    from teller.pipeline.scoring.checking import given_context
    from teller.publish.results import as_text

    workspace = workspace_for(home, body)
    contexts = []
    for number, each in enumerate(body["claims"], start=1):
        date = datetime.fromisoformat(each["date"]) if each.get("date") else None
        try:
            contexts.append(given_context(workspace, date, each.get("place"), each.get("speaker")))
        except InputError as error:
            raise InputError(f"Claim {number}: {error}") from error
    results = check_here(workspace, [each["claim"] for each in body["claims"]], contexts)
    return [(each, as_text(each)) for each in results]


def check_here(
    workspace: Workspace, texts: Sequence[str], contexts: "Sequence[ClaimContext]"
) -> list[dict[str, Any]]:
    from teller.pipeline.operations.storing import storing
    from teller.pipeline.scoring.checking import check_claims
    from teller.publish.health import unread_sources
    from teller.warehouse.connection import transaction

    with awaited(len(texts) <= _MOST_AWAITED), storing(workspace, replays=True) as desk:
        results = check_claims(desk, texts, contexts=contexts)
        with transaction(desk) as db:
            if unread := unread_sources(db):
                log.warning("%s", unread)
    return results
