"""Finding the evidence for claims that are due, which makes each a job for a scoring worker."""

import logging
import time
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import chain

from teller.decision.panel import Panel
from teller.evidence.calculated import with_figures
from teller.evidence.retrieval import Carrier, Hit, Query, Retriever
from teller.evidence.timeliness import is_recent
from teller.failures import Attempts, Subject
from teller.hashing import content_hash
from teller.pipeline.evidence.cited_indexes import cited_documents, with_cited
from teller.pipeline.evidence.figures import check_figures
from teller.pipeline.evidence.indexes import open_retriever
from teller.pipeline.scoring.batches import Job, claim_subject
from teller.warehouse import queue
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import cited_hits
from teller.warehouse.failures import record_outcomes
from teller.warehouse.queue import Candidate
from teller.workspace import Workspace

log = logging.getLogger(__name__)

_SEARCHED_AT_ONCE = 128

Planned = tuple[Job, list[str]]
"""A job, and the hashes of the prompts that it may need."""


@dataclass(frozen=True)
class Request:
    """Particular claims, which no time budget applies to."""

    claim_ids: Collection[str]
    every_atom: bool = False
    carriers: Sequence[Carrier] = field(default=())
    """Articles that carry them, besides those in the feeds."""
    fills_in: bool = False
    """Only ask the evidence questions that their verdicts did not need, of the passages that those read."""


@dataclass(frozen=True)
class Due:
    candidate: Candidate
    check: dict[str, str]
    certain: bool
    """False when only the evidence has changed, which may have nothing to do with this claim."""
    cited: Sequence[str] = ()
    """The documents that its articles cite."""

    @property
    def subject(self) -> Subject:
        return claim_subject(self.candidate.claim_id, self.candidate.claim, self.check)


def jobs_for(
    workspace: Workspace, panel: Panel, due: Sequence[Due], request: Request, deadline: float | None
) -> Iterator[Planned]:
    if request.fills_in:
        jobs = {each.candidate.claim_id: _as_last_checked(workspace, each) for each in due}
        yield from ((job, list(panel.prompt_hashes(job.item))) for job in jobs.values() if job)
        due = [replace(each, certain=True) for each in due if jobs[each.candidate.claim_id] is None]
    if not due:
        return
    retriever = open_retriever(workspace)
    for start in range(0, len(due), _SEARCHED_AT_ONCE):
        if start and deadline and time.time() > deadline:
            return
        log.info("Looking for evidence: %d of %d claims done", start, len(due))
        attempts = Attempts[Due](lambda each: each.subject)
        found = attempts.together(
            due[start : start + _SEARCHED_AT_ONCE],
            lambda chunk: [
                (job, list(panel.prompt_hashes(job.item)))
                for job in _searched(workspace, retriever, chunk, request)
            ],
        )
        if attempts.failed:
            with transaction(workspace) as db:
                record_outcomes(db, "score", attempts.failed)
        yield from chain.from_iterable(found)


def _searched(
    workspace: Workspace, retriever: Retriever, due: Sequence[Due], request: Request
) -> Iterator[Job]:
    """A job for each claim, unless the search finds that the new evidence has nothing to do with it."""
    with transaction(workspace) as db:
        carriers = queue.carriers(db, [each.candidate.claim_id for each in due])
    queries = [
        _query(workspace, each.candidate, [*carriers[each.candidate.claim_id], *request.carriers])
        for each in due
    ]
    # Most claims cite nothing, and are searched for together.
    plain = iter(
        retriever.shortlists([query for each, query in zip(due, queries, strict=True) if not each.cited])
    )
    shortlists = [
        with_cited(workspace, retriever, each.cited).shortlists([query])[0] if each.cited else next(plain)
        for each, query in zip(due, queries, strict=True)
    ]
    figures = list(check_figures(workspace, queries))
    listed = map(with_figures, [query.text for query in queries], figures, shortlists)
    hashes = [content_hash("shortlist/1", sorted(hit.passage.passage_id for hit in hits)) for hits in listed]
    changed = [n for n, each in enumerate(due) if each.certain or hashes[n] != each.candidate.shortlist_hash]
    chosen = retriever.choose_all([queries[n] for n in changed], [shortlists[n] for n in changed])
    for n, hits in zip(changed, chosen, strict=True):
        claim, check = due[n].candidate, due[n].check | {"shortlist_hash": hashes[n]}
        yield _job(workspace, claim, with_figures(claim.claim, figures[n], hits), check, request)


def _as_last_checked(workspace: Workspace, due: Due) -> Job | None:
    """With the passages that its verdict read. None if anything has changed, or they cannot be had again."""
    claim = due.candidate
    if due.certain or not (claim.evidence_version and claim.shortlist_hash):
        return None
    with transaction(workspace) as db:
        hits = cited_hits(db, claim.claim_id)
    if hits is None:
        return None
    made_at = _query(workspace, claim, []).made_at
    hits = [
        replace(hit, is_recent=not hit.passage.review and is_recent(made_at, hit.passage)) for hit in hits
    ]
    check = due.check | {"evidence_version": claim.evidence_version, "shortlist_hash": claim.shortlist_hash}
    return _job(workspace, claim, hits, check, Request((), fills_in=True))


def _job(
    workspace: Workspace, claim: Candidate, hits: list[Hit], check: dict[str, str], request: Request
) -> Job:
    settings = workspace.config.scoring
    audit = _is_audited(claim.claim_id, settings.audit_share)
    return Job(
        claim.claim_id,
        claim.claim,
        claim.publisher,
        claim.history,
        hits,
        check,
        # A claim that once had every atom keeps them all, so that drift compares like with like.
        every_atom=request.every_atom or audit or bool(claim.every_atom),
        audit=audit,
        evidence_changed=claim.shortlist_hash not in (None, check["shortlist_hash"]),
        advice=claim.advice,
        context=claim.context,
        fills_in=request.fills_in,
        needs_risk=settings.risk_questions or not claim.article_versions,
    )


def search_for(workspace: Workspace, claim_id: str) -> tuple[Retriever, Query]:
    """The sources that a stored claim is checked against, and its search."""
    with transaction(workspace) as db:
        (claim,), carriers = queue.named_candidates(db, [claim_id]), queue.carriers(db, [claim_id])[claim_id]
    cited = cited_documents(workspace, [claim_id]).get(claim_id, ())
    return with_cited(workspace, open_retriever(workspace), cited), _query(workspace, claim, carriers)


def _query(workspace: Workspace, claim: Candidate, carriers: list[Carrier]) -> Query:
    if claim.evidence_before:
        # Its label is a fact-check's, so that one, any other, and all that followed would give it away.
        cut = claim.evidence_before - timedelta(seconds=1)
        return Query(claim.claim, carriers, as_of=cut, made_at=cut, fact_checks=False, context=claim.context)
    made_at = claim.context.date or claim.made_at
    return Query(claim.claim, carriers, workspace.as_of, made_at, context=claim.context)


def _is_audited(claim_id: str, share: float) -> bool:
    return int(content_hash("audit/1", claim_id)[:8], 16) < share * 16**8
