"""Searching outside services for claims that the desk's own sources say nothing about."""

import logging
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from teller.errors import InputError, TellerError
from teller.evidence.retrieval import Query, item_of
from teller.evidence.sources import Changes, Searchable
from teller.pipeline.evidence.indexes import open_retriever
from teller.pipeline.evidence.sources import open_origin, source_name
from teller.warehouse import evidence as stored
from teller.warehouse import queue
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import Origin
from teller.workspace import CONFIG_FILE, Workspace

log = logging.getLogger(__name__)


def look_up_claims(workspace: Workspace, claim_ids: list[str] | None = None) -> int:
    """Looks up those claims, or else recent news, once each. Returns how many documents are new."""
    settings, added = workspace.config.evidence, 0
    since = workspace.now() - timedelta(days=workspace.config.scoring.recheck_days)
    for kind in settings.look_ups:
        with transaction(workspace) as db:
            waiting = queue.not_looked_up(db, kind, claim_ids, since)
            # A source of this kind that the desk has added may name another server, such as a mirror.
            address = next(
                (o.options for o in stored.origins(db) if o.kind == kind and "url" in o.options), {}
            )
        options = {"url": address["url"]} if address else {}
        claims = list(islice(_without_evidence(workspace, waiting), settings.look_ups_per_run))
        added += _look_up(workspace, Origin(f"{source_name(kind)} (looked up)", kind, options), claims)
    return added


def _without_evidence(workspace: Workspace, claims: list[tuple[str, str, bool]]) -> Iterator[dict[str, str]]:
    """Look-ups come before scoring, so for a claim with no verdict yet the indexes are searched here."""
    retriever = None
    for claim_id, claim, is_scored in claims:
        if not is_scored:
            retriever = retriever or open_retriever(workspace)
            with transaction(workspace) as db:
                carriers = queue.carriers(db, [claim_id])[claim_id]
            (hits,) = retriever.evidence([Query(claim, carriers, workspace.as_of)])
            if item_of(claim, hits).passages:
                continue
        yield {"claim_id": claim_id, "claim": claim}


def _look_up(workspace: Workspace, origin: Origin, claims: list[dict[str, str]]) -> int:
    source, _ = open_origin(workspace, origin)
    if not isinstance(source, Searchable):
        raise InputError(f"Mend {CONFIG_FILE}: evidence.look_ups names {origin.kind}, which has no search.")
    added = 0
    for claim in claims:
        try:
            documents = source.look_up(claim["claim"])
        except TellerError as error:
            log.warning("%s could not be searched: %s", origin.source, error)
            with transaction(workspace) as db:
                stored.record_origin(db, origin)
                stored.record_refresh(db, origin, error=str(error))
            break
        with transaction(workspace) as db:
            stored.record_origin(db, origin)
            added += stored.store_changes(db, origin, Changes(documents=documents))[0]
            row = {"claim_id": claim["claim_id"], "kind": origin.kind, "documents": len(documents)}
            db.append("look_ups", [row])
    return added
