"""Checking claims at once, and reading a claim's verdict back."""

import logging
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from teller.claims.context import context_of
from teller.claims.records import ArticleText
from teller.documents.tables.reader import read_table
from teller.errors import InputError
from teller.evidence.retrieval import Carrier
from teller.items import ClaimContext
from teller.pipeline.evidence.cited_pages import follow_links_of
from teller.pipeline.evidence.indexes import index_versions
from teller.pipeline.evidence.look_ups import look_up_claims
from teller.pipeline.news.claims import register_claims, top_statements
from teller.pipeline.news.ingest import fetch_article
from teller.pipeline.replays import replaying
from teller.pipeline.reporting.marts import build_marts
from teller.pipeline.scoring.committing import score_claims
from teller.pipeline.scoring.planning import Request
from teller.publish.results import read_results
from teller.text.speakers import is_unknown
from teller.warehouse.connection import transaction
from teller.warehouse.figures import figures_version
from teller.workspace import Workspace

log = logging.getLogger(__name__)

_MAX_NAME_CHARACTERS = 300


def check_claims(
    workspace: Workspace,
    texts: Sequence[str],
    carriers: Sequence[Carrier] = (),
    contexts: Sequence[ClaimContext] = (),
) -> list[dict[str, Any]]:
    """A result per text, in order. Except in a replay, they are stored, and can be ruled on."""
    with replaying(workspace) as desk:
        return _check(desk, texts, carriers, contexts)


def _check(
    workspace: Workspace, texts: Sequence[str], carriers: Sequence[Carrier], contexts: Sequence[ClaimContext]
) -> list[dict[str, Any]]:
    claim_ids = register_claims(workspace, texts, contexts)
    cited = sum(follow_links_of(workspace, article, claim_ids).read for article in carriers if claim_ids)
    with transaction(workspace) as db:
        has_series = figures_version(db) is not None
    if not (cited or has_series or index_versions(workspace) or workspace.config.evidence.look_ups):
        log.warning(
            "There is no evidence yet, so every claim is unverified: add some with `teller evidence add`."
        )
    look_up_claims(workspace, claim_ids)
    score_claims(workspace, Request(claim_ids, carriers=carriers))
    return [
        result | {"claim": text} for text, result in zip(texts, results(workspace, claim_ids), strict=True)
    ]


def check_article(workspace: Workspace, url: str) -> list[dict[str, Any]]:
    page = fetch_article(workspace, url)
    article = ArticleText(page.title, page.text, page.url)
    statements = top_statements(workspace, article)
    if not statements:
        log.warning("The article holds no claim worth checking.")
    return check_claims(
        workspace,
        [each.claim for each in statements],
        [Carrier(page.url, page.title, page.text, page.links)],
        [context_of(article, page.published_at, each.speaker) for each in statements],
    )


def claims_in_file(workspace: Workspace, file: Path) -> tuple[list[str], list[ClaimContext]]:
    """A table's claims, and when, where and by whom each was said."""
    rows = read_table(file, required=["claim"], optional=["place", "speaker"], dates=["date"])
    if not rows:
        raise InputError(f"{file} holds no claims.")
    contexts = []
    for row in rows:
        try:
            said = row.time("date"), row.text("place"), row.text("speaker")
            contexts.append(given_context(workspace, *said, date_as_written=row.text("date")))
        except InputError as error:
            raise InputError(f"{file}, row {row.number}: {error}") from error
    return [row.text("claim") or "" for row in rows], contexts


def given_context(
    workspace: Workspace,
    date: datetime | None,
    place: str | None,
    speaker: str | None,
    *,
    date_as_written: str | None = None,
) -> ClaimContext:
    """When, where and by whom a claim was said, according to the person who asks."""
    context = ClaimContext(date=date, place=_name("place", place), speaker=_name("speaker", speaker))
    # A day's grace allows for a time zone. A replay may be asked about what was said after it.
    if date and date > max(workspace.now(), datetime.now(UTC)) + timedelta(days=1):
        raise InputError(
            f"`date` holds {date_as_written or date.date().isoformat()!r}, which is yet to come: "
            "give the day on which the claim was made."
        )
    return context


def _name(column: str, written: str | None) -> str | None:
    name = " ".join((written or "").encode(errors="replace").decode().split())
    if len(name) > _MAX_NAME_CHARACTERS:
        raise InputError(
            f"`{column}` is over the limit of {_MAX_NAME_CHARACTERS} characters: give only a name."
        )
    return None if not name or is_unknown(name) else name


def results(workspace: Workspace, claim_ids: Sequence[str]) -> list[dict[str, Any]]:
    build_marts(workspace)
    with transaction(workspace) as db:
        found = read_results(db, claim_ids)
    if unknown := [claim_id for claim_id in claim_ids if claim_id not in found]:
        raise InputError(
            f"No scored claim has the id {unknown[0]}: the report and the verdicts mart give the ids."
        )
    return [found[claim_id] for claim_id in claim_ids]
