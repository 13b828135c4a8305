"""Checking claims at once, and reading a claim's verdict back."""

import logging
from collections.abc import Sequence
from typing import Any

from teller.errors import InputError
from teller.evidence.retrieval import Carrier
from teller.pipeline.evidence.indexes import index_versions
from teller.pipeline.evidence.look_ups import look_up_claims
from teller.pipeline.news.claims import claims_in, register_claims
from teller.pipeline.news.ingest import fetch_article
from teller.pipeline.reporting.marts import build_marts
from teller.pipeline.scoring.committing import score_claims
from teller.pipeline.scoring.planning import Request
from teller.publish.results import read_results
from teller.warehouse.connection import transaction
from teller.workspace import Workspace

log = logging.getLogger(__name__)


def check_claims(
    workspace: Workspace, texts: Sequence[str], carriers: Sequence[Carrier] = ()
) -> list[dict[str, Any]]:
    """A result per text, in order. They are stored like any other, and can be ruled on."""
    claim_ids = register_claims(workspace, texts)
    if not (index_versions(workspace) or workspace.config.evidence.look_ups):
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
    claims = claims_in(workspace, page.title, page.text)
    if not claims:
        log.warning("The article holds no claim worth checking.")
    return check_claims(workspace, claims, [Carrier(page.url, page.title, page.text)])


def results(workspace: Workspace, claim_ids: Sequence[str]) -> list[dict[str, Any]]:
    build_marts(workspace)
    with transaction(workspace) as db:
        found = read_results(db, claim_ids)
    if unknown := [claim_id for claim_id in claim_ids if claim_id not in found]:
        raise InputError(
            f"No scored claim has the id {unknown[0]}: the report and the verdicts mart give the ids."
        )
    return [found[claim_id] for claim_id in claim_ids]
