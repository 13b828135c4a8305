"""The first scoring step: which claims are due, what evidence they have, and batch files for the workers."""

import logging
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from teller.cognition.panel import Panel
from teller.evidence.retrieval import Query, Story
from teller.hashing import content_hash
from teller.pipeline import batches
from teller.pipeline.batches import Batch, Job
from teller.pipeline.evidence import index_versions, open_retriever
from teller.pipeline.rules import live_rules, open_panel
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
    stories: Sequence[Story] = field(default=())
    """Articles that carry them, besides those in the feeds."""


def plan_scoring(workspace: Workspace, request: Request | None = None) -> list[str]:
    """Writes batches for the claims requested, or else for the news that is due. Returns their ids."""
    settings, started = workspace.config.scoring, time.time()
    batches.remove_abandoned(workspace)
    panel = open_panel(workspace)
    rule_set = live_rules(workspace, panel)
    with transaction(workspace) as db:
        if request:
            candidates = queue.named_candidates(db, request.claim_ids)
        else:
            candidates = queue.news_candidates(db, workspace.now() - timedelta(days=settings.recheck_days))
    budget = None if request else settings.budget_minutes * 60
    request = request or Request(())
    shared = _shared_inputs(workspace, panel, rule_set.rule_set_id, request)
    due = [
        (candidate, inputs)
        for candidate in candidates
        for inputs in [
            content_hash(
                "check/1",
                shared,
                candidate.claim,
                candidate.history,
                candidate.publisher,
                candidate.article_versions,
            )
        ]
        if candidate.inputs_hash != inputs
        or candidate.missing_atoms
        or (request.every_atom and not candidate.every_atom)
    ]
    jobs = _jobs(workspace, due, request, budget and started + budget * _SEARCH_SHARE_OF_BUDGET)
    planned: list[str] = []
    for group in _grouped(jobs):
        with transaction(workspace) as db:
            known = queue.known_answers(db, {each for job in group for each in panel.prompt_hashes(job.item)})
        # The first batch always runs, so that even a tiny budget makes progress.
        deadline = started + budget if budget and planned else None
        planned.append(batches.write_batch(workspace, Batch(group, panel, rule_set, known, deadline)))
        if budget and len(planned) == _MOST_BATCHES:
            break
    return planned


def _shared_inputs(workspace: Workspace, panel: Panel, rule_set_id: str, request: Request) -> str:
    """Stands for all that a verdict depends on, apart from the claim itself."""
    newest = None
    if workspace.as_of:
        with transaction(workspace) as db:
            newest = queue.newest_evidence(db, workspace.as_of)
    return content_hash(
        "check-inputs/1",
        index_versions(workspace),
        newest,
        workspace.config.evidence.model_dump(),
        rule_set_id,
        panel.versions,
        {each.model: panel.models[each.model].model_dump(mode="json") for each in panel.questions.values()},
        [vars(story) for story in request.stories],
    )


def _jobs(
    workspace: Workspace, due: Sequence[tuple[Candidate, str]], request: Request, deadline: float | None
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
            stories = queue.stories(db, [candidate.claim_id for candidate, _ in chunk])
        queries = [
            Query(each.claim, [*stories[each.claim_id], *request.stories], workspace.as_of)
            for each, _ in chunk
        ]
        for (each, inputs), hits in zip(chunk, retriever.evidence(queries), strict=True):
            audit = _is_audited(each.claim_id, workspace.config.scoring.audit_share)
            # A claim that once had every atom keeps them all, so that drift compares like with like.
            every_atom = request.every_atom or audit or bool(each.every_atom)
            yield Job(
                each.claim_id, each.claim, each.publisher, each.history, hits, inputs, every_atom, audit
            )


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
