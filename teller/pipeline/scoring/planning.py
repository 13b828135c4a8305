"""The first scoring step: which claims are due, what evidence they have, and batch files for the workers."""

import logging
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import chain

from teller.decision.panel import Panel
from teller.evidence.calculated import with_figures
from teller.evidence.retrieval import Carrier, Query, Retriever
from teller.failures import Attempts, Subject
from teller.hashing import content_hash
from teller.pipeline.evidence.cited_indexes import cited_documents, with_cited
from teller.pipeline.evidence.figures import check_figures
from teller.pipeline.evidence.indexes import index_versions, open_retriever
from teller.pipeline.scoring import batches
from teller.pipeline.scoring.base_rates import record_risk_scale
from teller.pipeline.scoring.batches import Batch, Job, claim_subject
from teller.pipeline.scoring.rules import open_panel, record_live_rules
from teller.warehouse import queue
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import store_worked_out
from teller.warehouse.failures import Failures, failures_in, record_outcomes
from teller.warehouse.figures import figures_version, resting_on_changed_figures
from teller.warehouse.queue import Candidate
from teller.workspace import Workspace

log = logging.getLogger(__name__)

_SEARCHED_AT_ONCE = 128
# A batch is what a killed run can lose: 128 claims without evidence, or 16 with.
_BATCH_SIZE = 128
_EVIDENCE_COST = 8
_SEARCH_SHARE_OF_BUDGET = 0.3
# What these settings bring in has its own place in a check's inputs.
_ONLY_GATHER_EVIDENCE = {
    *("refresh_minutes", "look_ups", "look_ups_per_run"),
    *("cited_hosts", "cited_hosts_except", "cited_per_article", "cited_per_run"),
}

_Planned = tuple[Job, list[str]]
"""A job, and the hashes of the prompts that it may need."""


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
    check: dict[str, str]
    certain: bool
    """False when only the evidence has changed, which may have nothing to do with this claim."""
    cited: Sequence[str] = ()
    """The documents that its articles cite."""

    @property
    def subject(self) -> Subject:
        return claim_subject(self.candidate.claim_id, self.candidate.claim, self.check)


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
        if request:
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
    for group in _grouped(_jobs(workspace, panel, due, request, deadline)):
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
) -> _Due:
    cited = cited_by_claim.get(each.claim_id, ())
    own = [each.claim, each.history, each.publisher, each.article_versions, each.advice, vars(each.context)]
    inputs = content_hash("check/2", shared, *own, *cited)
    lacking = each.missing_atoms or (request.every_atom and not each.every_atom)
    certain = each.inputs_hash != inputs or lacking or each.claim_id in failures.by_id
    return _Due(each, {"inputs_hash": inputs, "evidence_version": evidence}, bool(certain), cited)


def _jobs(
    workspace: Workspace, panel: Panel, due: Sequence[_Due], request: Request, deadline: float | None
) -> Iterator[_Planned]:
    if not due:
        return
    retriever = open_retriever(workspace)
    for start in range(0, len(due), _SEARCHED_AT_ONCE):
        if start and deadline and time.time() > deadline:
            return
        log.info("Looking for evidence: %d of %d claims done", start, len(due))
        attempts = Attempts[_Due](lambda each: each.subject)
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
    workspace: Workspace, retriever: Retriever, due: Sequence[_Due], request: Request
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
    for each, query, checked in zip(due, queries, check_figures(workspace, queries), strict=True):
        searcher = with_cited(workspace, retriever, each.cited)
        shortlist = searcher.shortlists([query])[0] if each.cited else next(plain)
        claim = each.candidate
        listed = content_hash(
            "shortlist/1",
            sorted(hit.passage.passage_id for hit in with_figures(claim.claim, checked, shortlist)),
        )
        if not each.certain and listed == claim.shortlist_hash:
            continue
        audit = _is_audited(claim.claim_id, workspace.config.scoring.audit_share)
        yield Job(
            claim.claim_id,
            claim.claim,
            claim.publisher,
            claim.history,
            with_figures(claim.claim, checked, searcher.choose(query, shortlist)),
            each.check | {"shortlist_hash": listed},
            # A claim that once had every atom keeps them all, so that drift compares like with like.
            every_atom=request.every_atom or audit or bool(claim.every_atom),
            audit=audit,
            evidence_changed=claim.shortlist_hash not in (None, listed),
            advice=claim.advice,
            context=query.context,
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


def _grouped(planned: Iterable[_Planned]) -> Iterator[list[_Planned]]:
    group: list[_Planned] = []
    size = 0
    for job, prompts in planned:
        group.append((job, prompts))
        size += _EVIDENCE_COST if job.hits else 1
        if size >= _BATCH_SIZE:
            yield group
            group, size = [], 0
    if group:
        yield group
