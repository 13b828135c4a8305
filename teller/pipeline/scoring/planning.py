"""The first scoring step: which claims are due, what evidence they have, and batch files for the workers."""

import logging
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta

from teller.decision.panel import Panel
from teller.hashing import content_hash
from teller.pipeline.evidence.cited_indexes import cited_documents
from teller.pipeline.evidence.indexes import index_versions
from teller.pipeline.scoring import batches
from teller.pipeline.scoring.base_rates import record_risk_scale
from teller.pipeline.scoring.batches import Batch
from teller.pipeline.scoring.rules import open_panel, record_live_rules
from teller.pipeline.scoring.searching import Due, Planned, jobs_for
from teller.pipeline.scoring.searching import Request as Request
from teller.pipeline.scoring.searching import search_for as search_for
from teller.warehouse import queue
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import store_worked_out
from teller.warehouse.failures import Failures, failures_in
from teller.warehouse.figures import figures_version, resting_on_changed_figures
from teller.warehouse.queue import Candidate
from teller.workspace import Workspace

log = logging.getLogger(__name__)

_EVIDENCE_COST = 8
_SEARCH_SHARE_OF_BUDGET = 0.3
# What these settings bring in has its own place in a check's inputs.
_ONLY_GATHER_EVIDENCE = {
    *("refresh_minutes", "look_ups", "look_ups_per_run"),
    *("cited_hosts", "cited_hosts_except", "cited_per_article", "cited_per_run"),
}


def plan_scoring(workspace: Workspace, request: Request | None = None) -> list[str]:
    """Writes batches for the claims requested, or else for the news that is due. Returns their ids."""
    settings, started = workspace.config.scoring, time.time()
    batches.remove_abandoned(workspace)
    panel = open_panel(workspace)
    rule_set = record_live_rules(workspace, panel)
    scale = record_risk_scale(workspace, rule_set)
    evidence = _evidence_version(workspace)
    with transaction(workspace) as db:
        failures = failures_in(db, "score")
        if request and request.fills_in:
            asked = [name for name, each in panel.questions.items() if each.setting == "evidence"]
            lacking = queue.with_unasked(db, request.claim_ids, asked)
            candidates, outdated = queue.named_candidates(db, lacking), set(lacking)
        elif request:
            candidates, outdated = queue.named_candidates(db, request.claim_ids), set()
        else:
            since = workspace.now() - timedelta(days=settings.recheck_days)
            candidates = queue.news_candidates(db, since)
            outdated = {*queue.quoting_withdrawn(db, since), *resting_on_changed_figures(db)}
            if others := {*failures.by_id, *outdated} - {each.claim_id for each in candidates}:
                candidates += queue.named_candidates(db, others)
        # The evidence can return to a version that was swept, and claims checked in between are not covered.
        swept = 0 if request else queue.swept_through(db, evidence)
    budget = None if request else settings.budget_minutes * 60
    request = request or Request(())
    shared = content_hash(
        "scaled-inputs/1", _shared_inputs(workspace, panel, rule_set.rule_set_id, request), vars(scale)
    )
    cited = cited_documents(workspace, [each.claim_id for each in candidates])
    due = [
        each
        for candidate in candidates
        if (each := _due(candidate, shared, request, evidence, failures, cited)).certain
        or candidate.claim_id in outdated
        or not ((candidate.check_seq or 0) < swept or candidate.evidence_version == evidence)
    ]
    if budget:  # a claim that someone asks for by name is always tried
        due = [each for each in due if not failures.holds(each.subject, workspace.now())]
    deadline = budget and started + budget * _SEARCH_SHARE_OF_BUDGET
    planned: list[str] = []
    affected = False
    for group in _grouped(jobs_for(workspace, panel, due, request, deadline), settings.batch_size):
        with transaction(workspace) as db:
            store_worked_out(
                db, [hit.passage for job, _ in group for hit in job.hits if hit.passage.is_worked_out]
            )
            known = queue.known_answers(db, {each for _, prompts in group for each in prompts})
        jobs = [job for job, _ in group]
        # The first batch always runs, so that even a tiny budget makes progress.
        ends = started + budget if budget and planned else None
        planned.append(batches.write_batch(workspace, Batch(jobs, panel, rule_set, known, ends, scale)))
        affected = affected or any(job.evidence_changed for job in jobs)
    covered = swept and all(each.certain for each in due)
    if deadline and time.time() <= deadline and not (covered or affected):
        with transaction(workspace) as db:
            db.append("sweeps", [{"evidence_version": evidence}])
    return planned


def _evidence_version(workspace: Workspace) -> str:
    with transaction(workspace) as db:
        newest = workspace.as_of and queue.newest_evidence(db, workspace.as_of)
        figures = figures_version(db, workspace.as_of)
    return content_hash("evidence-version/1", index_versions(workspace), newest, *filter(None, [figures]))


def _shared_inputs(workspace: Workspace, panel: Panel, rule_set_id: str, request: Request) -> str:
    """Stands for all that a verdict depends on, apart from the claim and the evidence."""
    return content_hash(
        "check-inputs/3",
        workspace.config.evidence.model_dump(exclude=_ONLY_GATHER_EVIDENCE),
        rule_set_id,
        panel.versions,
        {each.model: panel.models[each.model].model_dump(mode="json") for each in panel.questions.values()},
        [vars(carrier) for carrier in request.carriers],
    )


def _due(
    each: Candidate,
    shared: str,
    request: Request,
    evidence: str,
    failures: Failures,
    cited_by_claim: Mapping[str, Sequence[str]],
) -> Due:
    cited = cited_by_claim.get(each.claim_id, ())
    own = [each.claim, each.history, each.publisher, each.article_versions, each.advice, vars(each.context)]
    inputs = content_hash("check/2", shared, *own, *cited)
    lacking = each.missing_atoms or (request.every_atom and not each.every_atom)
    certain = each.inputs_hash != inputs or lacking or each.claim_id in failures.by_id
    return Due(each, {"inputs_hash": inputs, "evidence_version": evidence}, bool(certain), cited)


def _grouped(planned: Iterable[Planned], most: int) -> Iterator[list[Planned]]:
    group: list[Planned] = []
    size = 0
    for job, prompts in planned:
        group.append((job, prompts))
        size += _EVIDENCE_COST if job.hits else 1
        if size >= most:
            yield group
            group, size = [], 0
    if group:
        yield group
