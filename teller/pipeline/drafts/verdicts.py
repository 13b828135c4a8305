"""A sentence's verdict against the desk's own sources, under the live rules and wholly in memory."""

import json
from collections.abc import Sequence
from datetime import UTC
from typing import Any

from teller.decision.rules import RuleSet
from teller.evidence.calculated import with_figures
from teller.evidence.retrieval import Hit, Query
from teller.items import ClaimContext
from teller.pipeline import models
from teller.pipeline.evidence.figures import check_figures
from teller.pipeline.evidence.indexes import open_retriever
from teller.pipeline.scoring.base_rates import risk_scale
from teller.pipeline.scoring.batches import Batch, Job
from teller.pipeline.scoring.rules import live_rules, open_panel
from teller.pipeline.scoring.worker import score
from teller.publish.results import blank_result
from teller.warehouse.parts import Scored
from teller.workspace import Workspace

_OF_AN_ATOM = ("question", "state", "value", "passage_id", "reason")


class DeskSources:
    """No look-up service is asked, and no link is followed."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._panel = workspace, open_panel(workspace)
        self._rules: RuleSet = live_rules(workspace, self._panel)
        self._scale = risk_scale(workspace, self._rules)
        self._retriever = open_retriever(workspace)
        self._answerers = models.answerers(workspace, self._panel)
        self._screen = models.screen(workspace, self._panel) if self._retriever.indexes else None

    def evidence(self, claims: Sequence[tuple[str, ClaimContext]]) -> list[list[Hit]]:
        as_of, now = self._workspace.as_of, self._workspace.now()
        queries = [Query(claim, as_of=as_of, made_at=now, context=context) for claim, context in claims]
        figures = check_figures(self._workspace, queries)
        found = zip(queries, figures, self._retriever.evidence(queries), strict=True)
        return [with_figures(query.text, checked, hits) for query, checked, hits in found]

    def verdict(self, claim: str, context: ClaimContext, hits: list[Hit]) -> dict[str, Any]:
        """With the keys of `teller check --json`."""
        job = Job("", claim, None, None, hits, {}, False, False, context=context, needs_risk=False)
        batch = Batch([job], self._panel, self._rules, [], None, self._scale)
        (scored,), _ = score(batch, self._answerers, self._screen)
        return _result(job, scored)


def _result(job: Job, scored: Scored) -> dict[str, Any]:
    blank, speaker = blank_result(), job.context.speaker
    cited = [_citation(hit, each) for hit, each in zip(job.hits, scored.citations, strict=True)]
    atoms = sorted(scored.atoms, key=lambda each: (each["question"], each["slot"]))
    return (
        blank
        | {key: value for key, value in scored.verdict.items() if key in blank}
        | {
            "claim": job.claim,
            "speaker": speaker,
            "status_is_about": speaker and "speaker",
            "explanation": scored.explanation["explanation"],
            "calculation": json.loads(scored.verdict["calculation"] or "null"),
            "evidence": sorted(cited, key=lambda each: (each["stance"] == "neutral", bool(each["note"]))),
            "atoms": [{key: each[key] for key in _OF_AN_ATOM} for each in atoms],
        }
    )


def _citation(hit: Hit, cited: dict[str, Any]) -> dict[str, Any]:
    passage, review = hit.passage, hit.passage.review
    return {
        "quote": passage.text,
        "source": passage.source,
        "url": passage.url,
        "title": passage.title,
        "checker": review and review.checker,
        "rating_wording": review and review.wording,
        "published_at": passage.published_at and f"{passage.published_at.astimezone(UTC):%Y-%m-%dT%H:%M:%S}Z",
    } | {key: cited[key] for key in ("stance", "passage_id", "note", "figures", "is_worked_out")}
