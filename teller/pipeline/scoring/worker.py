"""The second scoring step: a batch file in, a Parquet part out. It runs anywhere that sees those folders."""

import dataclasses
import time
from collections.abc import Mapping, Sequence

from pydantic import TypeAdapter

from teller.cognition.protocols import Answerer
from teller.decision.base_rates import published_risk
from teller.decision.flips import smallest_flip
from teller.decision.panel import Asker
from teller.decision.screening import judge_for_status, was_screened_out
from teller.decision.verdicts import Verdict, judge, with_answers
from teller.evidence.measures import ADVISOR
from teller.explain.accounts import named
from teller.explain.conflicts import conflict_in_words
from teller.explain.from_rule import explain, flip_in_words, rule_in_words
from teller.failures import Attempts
from teller.hashing import content_hash
from teller.items import Atom, Item
from teller.pipeline import models
from teller.pipeline.scoring.batches import Batch, Job, batch_path, inbox, read_batch
from teller.statistics.calculations import Calculation
from teller.text.figures import compare
from teller.warehouse.parts import Effort, Scored, write_part
from teller.workspace import Workspace

_CALCULATION = TypeAdapter(Calculation)


def score_batch(workspace: Workspace, batch_id: str) -> int:
    """Returns how many claims it scored: none when the batch is done already, or past its deadline."""
    batch = read_batch(workspace, batch_id)
    in_time = batch is not None and (batch.deadline is None or time.time() <= batch.deadline)
    if batch and in_time:
        answerers = models.answerers(workspace, batch.panel)
        is_screened = any(job.hits and not job.needs_risk for job in batch.jobs)
        screen = models.screen(workspace, batch.panel) if is_screened else None
        attempts = Attempts[Job](lambda job: job.subject)
        done = attempts.together(
            batch.jobs, lambda jobs: score(dataclasses.replace(batch, jobs=list(jobs)), answerers, screen)
        )
        write_part(
            inbox(workspace) / f"{batch_id}.parquet",
            [claim for claims, _ in done for claim in claims],
            sum((effort for _, effort in done), Effort(0, 0, 0.0)),
            attempts.failed,
        )
    batch_path(workspace, batch_id).unlink(missing_ok=True)
    return len(batch.jobs) if batch and in_time else 0


def score(
    batch: Batch, answerers: Mapping[str, Answerer], screen: Answerer | None = None
) -> tuple[list[Scored], Effort]:
    """Atoms asked only to complete a claim are recorded, and never change its verdict."""
    started = time.perf_counter()
    known = {(scorer, prompt): value for scorer, prompt, value in batch.known}
    asker = Asker(batch.panel.questions, answerers, known)
    items = [job.item for job in batch.jobs]
    judged = _judged(batch, items, asker, screen)
    rest = asker.ask(
        [
            (item, _to_complete(batch, job, atoms))
            for job, item, (_, atoms) in zip(batch.jobs, items, judged, strict=True)
        ]
    )
    scored = [
        _rows(batch, job, verdict, atoms, extra)
        for job, (verdict, atoms), extra in zip(batch.jobs, judged, rest, strict=True)
    ]
    return scored, Effort(asker.asked, asker.reused, time.perf_counter() - started)


def _judged(
    batch: Batch, items: Sequence[Item], asker: Asker, screen: Answerer | None
) -> list[tuple[Verdict, list[Atom]]]:
    """A claim that no model was asked about has the base rate for its risk."""
    ranked = [item for job, item in zip(batch.jobs, items, strict=True) if job.needs_risk]
    others = [item for job, item in zip(batch.jobs, items, strict=True) if not job.needs_risk]
    in_full = iter(judge(batch.rule_set, ranked, [batch.panel.unasked(item) for item in ranked], asker.ask))
    briefly = (
        (
            _at_the_base_rate(batch, item, verdict)
            if not item.passages or was_screened_out(atoms)
            else verdict,
            atoms,
        )
        for item, (verdict, atoms) in zip(
            others, judge_for_status(batch.rule_set, batch.panel, others, asker.ask, screen), strict=True
        )
    )
    return [next(in_full if job.needs_risk else briefly) for job in batch.jobs]


def _at_the_base_rate(batch: Batch, item: Item, verdict: Verdict) -> Verdict:
    return dataclasses.replace(verdict, risk=getattr(batch.scale, item.setting))


def _to_complete(batch: Batch, job: Job, atoms: list[Atom]) -> list[str]:
    unasked = sorted({atom.question for atom in atoms if atom.state == "not_asked"})
    of_evidence = [name for name in unasked if batch.panel.predicates[name].setting == "evidence"]
    return unasked if job.every_atom else of_evidence if job.fills_in else []


def _rows(batch: Batch, job: Job, verdict: Verdict, served: list[Atom], extra: list[Atom]) -> Scored:
    item, rule_set_id = job.item, batch.rule_set.rule_set_id
    dnf = batch.rule_set.dnf(item.setting)
    unread = {ADVISOR} - dnf.predicates.keys()
    used = [atom for atom in served if atom.state != "not_asked" and atom.question not in unread]
    atoms = with_answers(served, extra)
    shown = [hit.passage for hit in job.hits]
    evidence_hash = content_hash("evidence/1", [passage.passage_id for passage in shown])
    answers = [(atom.question, atom.slot, atom.prompt_hash, atom.scorer, atom.state) for atom in used]
    answers += [
        (atom.question, atom.slot, repr(atom.value), None, atom.state)
        for atom in used
        if atom.question == ADVISOR
    ]
    figures = [
        [
            {"claimed": each.claimed, "stated": each.stated, "agrees": each.agrees}
            for each in compare(job.claim, passage.text if passage.is_prose else "")
        ]
        for passage in shown
    ]
    conflict = dataclasses.asdict(verdict.conflict) if verdict.conflict else None
    worked = next((hit for hit in job.hits if hit.passage.is_worked_out), None)
    calculation = worked.passage.calculation if worked else None
    unheard = (
        worked
        and worked.note
        and f"The nearest series is “{worked.passage.title}”, from {named(worked.passage)}. {worked.note}"
    )
    # Figures are compared with no prompt, so the prompts' hashes would not show that they now read otherwise.
    outcome: list[object] = [*answers, *figures, verdict.status, conflict, vars(batch.scale)]
    outcome += [calculation.claimed, worked.note] if worked and calculation else []
    return Scored(
        claim_id=job.claim_id,
        check={
            **job.check,
            "every_atom": job.every_atom,
            "audit": job.audit,
            "missing_atoms": sum(atom.state == "missing" for atom in atoms),
            "headline": job.context.headline,
            "said_at": job.context.date,
            "speaker": job.context.speaker,
        },
        verdict={
            "rule_set_id": rule_set_id,
            "setting": item.setting,
            "status": verdict.status,
            "conflict": conflict,
            "conflict_in_words": conflict_in_words(verdict.conflict) if verdict.conflict else None,
            "risk": published_risk(verdict, item.setting, batch.rule_set.thresholds, batch.scale),
            "rule_risk": verdict.risk,
            "base_rate": batch.scale.base_rate,
            "calculation": calculation and _CALCULATION.dump_json(calculation).decode(),
            "series_ids": calculation and sorted({cell.series_id for cell in calculation.cells}),
            "revision": calculation and calculation.revision,
            "margin": verdict.reading.margin,
            "rule_id": verdict.rule.rule_id if verdict.rule else None,
            "rule": rule_in_words(dnf, verdict),
            "flip": flip_in_words(dnf, item, smallest_flip(batch.rule_set, item, served, verdict)),
            "evidence_hash": evidence_hash,
            "said_on": job.context.date.isoformat() if job.context.date else "unknown",
            "outcome_hash": content_hash("outcome/2", rule_set_id, evidence_hash, outcome),
        },
        explanation={
            "kind": "rule",
            "explanation": explain(dnf, item, verdict, bool(shown), unheard or None),
        },
        atoms=[
            dataclasses.asdict(atom)
            | {"used": atom in used, "question_version": batch.panel.versions[atom.question]}
            for atom in atoms
        ],
        citations=[
            {
                "rank": rank,
                "passage_id": hit.passage.passage_id,
                "stance": verdict.stances.get(hit.passage.passage_id, "neutral"),
                "similarity": hit.similarity,
                "relevance": hit.relevance,
                "reranked": hit.reranked,
                "note": hit.note,
                "is_worked_out": hit.passage.is_worked_out,
                "figures": figures[rank - 1],
            }
            for rank, hit in enumerate(job.hits, start=1)
        ],
    )
