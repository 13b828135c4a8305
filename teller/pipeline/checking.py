"""Checking claims at once, and reading a claim's verdict back."""

import logging
from collections.abc import Sequence
from typing import Any

from teller.errors import InputError
from teller.evidence.retrieval import Story
from teller.pipeline.claims import claims_in, register_claims
from teller.pipeline.indexes import index_versions
from teller.pipeline.ingest import fetch_article
from teller.pipeline.look_ups import look_up_claims
from teller.pipeline.marts import build_marts
from teller.pipeline.planning import Request
from teller.pipeline.scoring import score_claims
from teller.publish.findings import read_findings
from teller.warehouse.connection import transaction
from teller.workspace import Workspace

log = logging.getLogger(__name__)


def check_claims(
    workspace: Workspace, texts: Sequence[str], stories: Sequence[Story] = ()
) -> list[dict[str, Any]]:
    """A finding per text, in order. They are stored like any other, and can be ruled on."""
    claim_ids = register_claims(workspace, texts)
    if not (index_versions(workspace) or workspace.config.evidence.look_ups):
        log.warning(
            "There is no evidence yet, so every claim is unverified: add some with `teller evidence add`."
        )
    score_claims(workspace, Request(claim_ids, stories=stories))
    if look_up_claims(workspace, claim_ids):
        score_claims(workspace, Request(claim_ids, stories=stories))
    return [
        finding | {"claim": text} for text, finding in zip(texts, findings(workspace, claim_ids), strict=True)
    ]


def check_article(workspace: Workspace, url: str) -> list[dict[str, Any]]:
    page = fetch_article(workspace, url)
    claims = claims_in(workspace, page.title, page.text)
    if not claims:
        log.warning("The article holds no claim worth checking.")
    return check_claims(workspace, claims, [Story(page.url, page.title, page.text)])


def findings(workspace: Workspace, claim_ids: Sequence[str]) -> list[dict[str, Any]]:
    build_marts(workspace)
    with transaction(workspace) as db:
        found = read_findings(db, claim_ids)
    if unknown := [claim_id for claim_id in claim_ids if claim_id not in found]:
        raise InputError(
            f"No scored claim has the id {unknown[0]}: the report and the verdicts mart give the ids."
        )
    return [found[claim_id] for claim_id in claim_ids]
