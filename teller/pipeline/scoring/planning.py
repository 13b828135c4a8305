"""The first scoring step: which claims are due, what evidence they have, and batch files for the workers."""

import logging
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from teller.decision.panel import Panel
from teller.evidence.retrieval import Carrier, Query
from teller.hashing import content_hash
from teller.pipeline.evidence.indexes import index_versions, open_retriever
from teller.pipeline.scoring import batches
from teller.pipeline.scoring.batches import Batch, Job
from teller.pipeline.scoring.rules import open_panel, record_live_rules
from teller.warehouse import queue
from teller.warehouse.connection import transaction
from teller.warehouse.queue import Candidate
from teller.workspace import Workspace

log = logging.getLogger(__name__)

_SEARCHED_AT_ONCE = 128
# A batch is what a killed run can lose: 128 claims without evidence, or 16 with.
_BATCH_SIZE = 128
_EVIDENCE_COST = 8
# Airflow maps at most 1,024 tasks.
_MOST_BATCHES = 1000
_SEARCH_SHARE_OF_BUDGET = 0.3


@dataclass(frozen=True)
class Request:
    """Particular claims, which no time budget applies to."""

    claim_ids: Collection[str]
    every_atom: bool = False
    carriers: Sequence[Carrier] = field(default=())
    """Articles that carry them, besides those in the feeds."""


@dataclass(frozen=True)
class _Due:
    candidate: Candidate
    inputs_hash: str
    certain: bool
    """False when only the evidence has changed, which may have nothing to do with this claim."""


def plan_scoring(workspace: Workspace, request: Request | None = None) -> list[str]:
    """Writes batches for the claims requested, or else for the news that is due. Returns their ids."""
    settings, started = workspace.config.scoring, time.time()
    batches.remove_abandoned(workspace)
    panel = open_panel(workspace)
    rule_set = record_live_rules(workspace, panel)
    evidence = _evidence_version(workspace)
    with transaction(workspace) as db:
        if request:
            candidates = queue.named_candidates(db, request.claim_ids)
        else:
            candidates = queue.news_candidates(db, workspace.now() - timedelta(days=settings.recheck_days))
        swept = not request and queue.last_swept(db) == evidence
    budget = None if request else settings.budget_minutes * 60
    request = request or Request(())
    shared = _shared_inputs(workspace, panel, rule_set.rule_set_id, request)
    due = [
        each
        for candidate in candidates
        if (each := _due(candidate, shared, request)).certain
        or not (swept or candidate.evidence_version == evidence)
    ]
    deadline = budget and started + budget * _SEARCH_SHARE_OF_BUDGET
    planned: list[str] = []
    affected = False
    for group in _grouped(_jobs(workspace, due, request, evidence, deadline)):
        with transaction(workspace) as db:
            known = queue.known_answers(db, {each for job in group for each in panel.prompt_hashes(job.item)})
        # The first batch always runs, so that even a tiny budget makes progress.
        ends = started + budget if budget and planned else None
        planned.append(batches.write_batch(workspace, Batch(group, panel, rule_set, known, ends)))
        affected = affected or any(job.evidence_changed for job in group)
        if budget and len(planned) == _MOST_BATCHES:
            return planned
    if deadline and time.time() <= deadline and not (swept or affected):
        with transaction(workspace) as db:
            db.append("sweeps", [{"evidence_version": evidence}])
    return planned


def _evidence_version(workspace: Workspace) -> str:
    newest = None
    if workspace.as_of:
        with transaction(workspace) as db:
            newest = queue.newest_evidence(db, workspace.as_of)
    return content_hash("evidence-version/1", index_versions(workspace), newest)


def _shared_inputs(workspace: Workspace, panel: Panel, rule_set_id: str, request: Request) -> str:
    """Stands for all that a verdict depends on, apart from the claim and the evidence."""
    return content_hash(
        "check-inputs/2",
        workspace.config.evidence.model_dump(exclude={"refresh_minutes", "look_ups", "look_ups_per_run"}),
        rule_set_id,
        panel.versions,
        {each.model: panel.models[each.model].model_dump(mode="json") for each in panel.questions.values()},
        [vars(carrier) for carrier in request.carriers],
    )


def _due(each: Candidate, shared: str, request: Request) -> _Due:
    inputs = content_hash(
        "check/1", shared, each.claim, each.history, each.publisher, each.article_versions, each.advice
    )
    lacking = each.missing_atoms or (request.every_atom and not each.every_atom)
    return _Due(each, inputs, bool(each.inputs_hash != inputs or lacking))


def _jobs(
    workspace: Workspace, due: Sequence[_Due], request: Request, evidence: str, deadline: float | None
) -> Iterator[Job]:
    if not due:
        return
    retriever = open_retriever(workspace)
    for start in range(0, len(due), _SEARCHED_AT_ONCE):
        if start and deadline and time.time() > deadline:
            return
        log.info("Looking for evidence: %d of %d claims done", start, len(due))
        chunk = due[start : start + _SEARCHED_AT_ONCE]
        with transaction(workspace) as db:
            carriers = queue.carriers(db, [each.candidate.claim_id for each in chunk])
        queries = [
            _query(workspace, each.candidate, [*carriers[each.candidate.claim_id], *request.carriers])
            for each in chunk
        ]
        for each, query, shortlist in zip(chunk, queries, retriever.shortlists(queries), strict=True):
            claim = each.candidate
            listed = content_hash("shortlist/1", sorted(hit.passage.passage_id for hit in shortlist))
            if not each.certain and listed == claim.shortlist_hash:
                continue
            audit = _is_audited(claim.claim_id, workspace.config.scoring.audit_share)
            check = {"inputs_hash": each.inputs_hash, "evidence_version": evidence, "shortlist_hash": listed}
            yield Job(
                claim.claim_id,
                claim.claim,
                claim.publisher,
                claim.history,
                retriever.choose(query, shortlist),
                check,
                # A claim that once had every atom keeps them all, so that drift compares like with like.
                every_atom=request.every_atom or audit or bool(claim.every_atom),
                audit=audit,
                evidence_changed=claim.shortlist_hash not in (None, listed),
                advice=claim.advice,
            )


def _query(workspace: Workspace, claim: Candidate, carriers: list[Carrier]) -> Query:
    if claim.evidence_before:
        # Its label is a fact-check's, so that one, any other, and all that followed would give it away.
        cut = claim.evidence_before - timedelta(seconds=1)
        return Query(claim.claim, carriers, as_of=cut, made_at=cut, fact_checks=False)
    return Query(claim.claim, carriers, workspace.as_of, claim.made_at)


def _is_audited(claim_id: str, share: float) -> bool:
    return int(content_hash("audit/1", claim_id)[:8], 16) < share * 16**8


def _grouped(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    group: list[Job] = []
    size = 0
    for job in jobs:
        group.append(job)
        size += _EVIDENCE_COST if job.hits else 1
        if size >= _BATCH_SIZE:
            yield group
            group, size = [], 0
    if group:
        yield group
