"""The product's own retrieval and models on public data, with every answer kept so that a job can resume."""

import json
import logging
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from teller.cognition.backends import answerer
from teller.cognition.protocols import Answerer
from teller.decision.examples import Example
from teller.decision.panel import Asker, Panel
from teller.decision.rules import RuleSet
from teller.decision.verdicts import Verdict, judge, with_answers
from teller.evaluation.claim_sets import CLAIM_SETS, SHARED_CORPORA, Abstract, LabelledClaim
from teller.evaluation.files import Split, sample
from teller.evaluation.memory import Remembering, RememberingWriter
from teller.evidence.carriers import WithheldDocument
from teller.evidence.retrieval import Query, Retriever, item_of
from teller.explain.guard import Guard
from teller.explain.writing import Explainer
from teller.files import write_text
from teller.items import Atom, Item
from teller.pipeline.evidence.indexes import open_retriever
from teller.pipeline.evidence.sources import add_evidence
from teller.pipeline.reporting.explaining import open_explainer
from teller.workspace import Workspace

log = logging.getLogger(__name__)

_SAVED_EVERY = 8


@dataclass(frozen=True)
class Trial:
    claim: LabelledClaim
    item: Item
    validation: bool = False
    silent: bool = False


@dataclass(frozen=True)
class Lab:
    """It takes the workspace's settings, and keeps its corpora apart from the workspace's own evidence."""

    data: Path
    workspace: Workspace

    @property
    def folder(self) -> Path:
        return self.workspace.state / "evaluation"

    def remembering(self, model: Answerer) -> Answerer:
        return Remembering(model, self.folder / "answers.jsonl", self._known)

    def explainer(self) -> Explainer:
        models = open_explainer(self.workspace)
        judge, guard = self.remembering(models.judge), Guard(self.remembering(models.guard.entailment))
        return Explainer(RememberingWriter(models.writer, self.folder / "drafts.jsonl"), judge, guard)

    def retriever(self, name: str, corpus: dict[str, Abstract]) -> Retriever:
        apart = replace(self.workspace, home=self.folder / name, as_of=None)
        table = apart.home / "corpus.jsonl"
        write_text(table, "".join(json.dumps(vars(each)) + "\n" for each in corpus.values()))
        add_evidence(apart, table, name.partition("/")[0])
        retriever = open_retriever(apart)
        return replace(retriever, reranker=retriever.reranker and self.remembering(retriever.reranker))

    def cases(
        self, dataset: str, split: Split, size: int, silent: int = 0, true_only: bool = False
    ) -> list[Trial]:
        """A seeded sample with retrieved passages, then `silent` claims less their own sources."""
        claims, corpus = CLAIM_SETS[dataset](self.data, split)
        claims = sample([each for each in claims if each.label], len(claims))
        quiet = [each for each in claims if each.label == "true" or not true_only][:silent]
        retriever = self.retriever(dataset if dataset in SHARED_CORPORA else f"{dataset}/{split}", corpus)
        return [
            Trial(claim, item, split == "dev", withheld is quiet)
            for withheld in (claims[:size], quiet)
            for claim, item in zip(
                withheld, retrieved(retriever, withheld, corpus if withheld is quiet else {}), strict=True
            )
        ]

    def judged(self, panel: Panel, rule_set: RuleSet, items: Sequence[Item]) -> list[Verdict]:
        """As a scoring worker would judge them."""
        ask = self._asker(panel).ask
        return [
            verdict
            for chunk in _chunks(items)
            for verdict, _ in judge(rule_set, chunk, [panel.unasked(item) for item in chunk], ask)
        ]

    def answers(self, panel: Panel, items: Sequence[Item], names: Collection[str]) -> Iterator[list[Atom]]:
        asker = self._asker(panel)
        for chunk in _chunks(items):
            for item, answered in zip(chunk, asker.ask([(item, names) for item in chunk]), strict=True):
                yield with_answers(panel.unasked(item), answered)

    def examples(self, panel: Panel, cases: Sequence[Trial], names: Collection[str]) -> list[Example]:
        return [
            Example(
                case.claim.claim_id + "/silent" * case.silent,
                case.claim.label,
                {passage.passage_id: passage.document_id for passage in case.item.passages},
                tuple(atoms),
                case.validation,
                case.silent,
            )
            for case, atoms in zip(
                cases, self.answers(panel, [case.item for case in cases], names), strict=True
            )
            if case.claim.label
        ]

    def _asker(self, panel: Panel) -> Asker:
        device = self.workspace.config.compute.device
        used = {question.model for question in panel.questions.values()}
        return Asker(
            panel.questions, {name: self.remembering(answerer(panel.models[name], device)) for name in used}
        )

    @cached_property
    def _known(self) -> dict[tuple[str, str], float]:
        path = self.folder / "answers.jsonl"
        self.folder.mkdir(parents=True, exist_ok=True)
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        whole = (json.loads(line) for line in lines if line.endswith("]") and line.count("[") == 1)
        return {(scorer, prompt): value for scorer, prompt, value in whole}


def retrieved(
    retriever: Retriever, claims: Sequence[LabelledClaim], withheld: dict[str, Abstract]
) -> list[Item]:
    queries = [
        Query(
            claim.text,
            [
                WithheldDocument(None, withheld[id_].title, withheld[id_].text)
                for id_ in claim.sources
                if withheld
            ],
        )
        for claim in claims
    ]
    return [
        item_of(claim.text, hits) for claim, hits in zip(claims, retriever.evidence(queries), strict=True)
    ]


def _chunks(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    for start in range(0, len(items), _SAVED_EVERY):
        if start % (5 * _SAVED_EVERY) == 0:
            log.info("Answered for %d of %d items", start, len(items))
        yield items[start : start + _SAVED_EVERY]
