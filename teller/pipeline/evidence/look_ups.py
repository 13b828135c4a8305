"""Searching outside services for claims that the desk's own sources say nothing about."""

import logging
from datetime import timedelta
from functools import cache, partial
from itertools import islice

from teller.errors import InputError, TellerError
from teller.evidence.retrieval import Query, Retriever, item_of
from teller.evidence.sources import Changes, Searchable
from teller.failures import Attempts, Subject
from teller.pipeline.evidence.cited_indexes import cited_documents, with_cited
from teller.pipeline.evidence.indexes import open_retriever
from teller.pipeline.evidence.sources import open_origin, source_name
from teller.warehouse import evidence as stored
from teller.warehouse import queue
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import Origin
from teller.warehouse.failures import failures_in, record_outcomes
from teller.warehouse.queue import Unsearched
from teller.workspace import CONFIG_FILE, Workspace

log = logging.getLogger(__name__)


def look_up_claims(workspace: Workspace, claim_ids: list[str] | None = None) -> int:
    """Looks up those claims, or else recent news, once each. Returns how many documents are new."""
    settings, added = workspace.config.evidence, 0
    since = workspace.now() - timedelta(days=workspace.config.scoring.recheck_days)
    for kind in settings.look_ups:
        with transaction(workspace) as db:
            failures = failures_in(db, "look_up")
            waiting = [
                each
                for each in queue.not_looked_up(db, kind, claim_ids, since)
                if not failures.holds(_subject(each), db.now)
            ]
            # A source of this kind that the desk has added may name another server, such as a mirror.
            address = next(
                (o.options for o in stored.origins(db) if o.kind == kind and "url" in o.options), {}
            )
        options = {"url": address["url"]} if address else {}
        added += _look_up(workspace, Origin(f"{source_name(kind)} (looked up)", kind, options), waiting)
    return added


def _subject(claim: Unsearched) -> Subject:
    return Subject("claim", claim.claim_id, claim.claim)


def _look_up(workspace: Workspace, origin: Origin, claims: list[Unsearched]) -> int:
    source, _ = open_origin(workspace, origin)
    if not isinstance(source, Searchable):
        raise InputError(f"Mend {CONFIG_FILE}: evidence.look_ups names {origin.kind}, which has no search.")
    retriever = cache(partial(open_retriever, workspace))
    attempts = Attempts(_subject)
    # Look-ups come before scoring, so the desk's own indexes are searched here for a claim with no verdict.
    wanted = (
        each
        for each in claims
        if each.is_scored or any(attempts.singly([each], partial(_has_no_evidence, workspace, retriever())))
    )
    added = 0
    for claim in islice(wanted, workspace.config.evidence.look_ups_per_run):
        found = attempts.singly([claim], partial(_search, workspace, origin, source))
        if found == [None]:
            break
        added += sum(filter(None, found))
    with transaction(workspace) as db:
        record_outcomes(db, "look_up", attempts.outcomes)
    return added


def _has_no_evidence(workspace: Workspace, retriever: Retriever, claim: Unsearched) -> bool:
    with transaction(workspace) as db:
        carriers = queue.carriers(db, [claim.claim_id])[claim.claim_id]
    retriever = with_cited(
        workspace, retriever, cited_documents(workspace, [claim.claim_id]).get(claim.claim_id, ())
    )
    (hits,) = retriever.evidence([Query(claim.claim, carriers, workspace.as_of)])
    return not item_of(claim.claim, hits).passages


def _search(workspace: Workspace, origin: Origin, source: Searchable, claim: Unsearched) -> int | None:
    """How many documents are new, or None when the service cannot be searched."""
    try:
        documents = source.look_up(claim.claim)
    except TellerError as error:
        log.warning("%s could not be searched: %s", origin.source, error)
        with transaction(workspace) as db:
            stored.record_origin(db, origin)
            stored.record_refresh(db, origin, error=str(error))
        return None
    with transaction(workspace) as db:
        stored.record_origin(db, origin)
        db.append(
            "look_ups", [{"claim_id": claim.claim_id, "kind": origin.kind, "documents": len(documents)}]
        )
        return stored.store_changes(db, origin, Changes(documents=documents))[0]
