"""The product's own retrieval and models on public data, with every answer kept so that a job can resume."""

import argparse
import json
import logging
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmarks import datasets
from benchmarks.datasets import Abstract, LabelledClaim, Split
from teller.cognition.backends import answerer
from teller.cognition.panel import Asker, Panel
from teller.decision.examples import Example
from teller.evidence.retrieval import Query, Retriever, Story
from teller.items import Atom, Item
from teller.pipeline.evidence import add_evidence, open_retriever
from teller.pipeline.setup import create_workspace
from teller.workspace import Workspace

log = logging.getLogger("teller.benchmarks")

_CORPORA = {"check-covid": datasets.check_covid_corpus, "scifact": datasets.scifact_corpus}
_CLAIMS = {"check-covid": datasets.check_covid, "scifact": datasets.scifact}
_SAVED_EVERY = 8


@dataclass(frozen=True)
class Case:
    claim: LabelledClaim
    item: Item
    validation: bool
    silent: bool


@dataclass(frozen=True)
class Lab:
    data: Path
    cache: Path

    @classmethod
    def from_arguments(cls, parser: argparse.ArgumentParser) -> tuple["Lab", argparse.Namespace]:
        parser.add_argument("data", type=Path, help="the folder that holds check_covid/ and scifact/")
        parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "teller-benchmarks")
        arguments = parser.parse_args()
        logging.basicConfig(format="%(message)s")
        logging.getLogger("teller").setLevel(logging.INFO)
        return cls(arguments.data, arguments.cache), arguments

    def workspace(self, dataset: str) -> Workspace:
        return create_workspace(self.cache / dataset)

    def retriever(self, dataset: str) -> Retriever:
        workspace = self.workspace(dataset)
        datasets.write_corpus(_corpus(self.data, dataset), workspace.home / "corpus.jsonl")
        add_evidence(workspace, workspace.home / "corpus.jsonl", dataset)
        return open_retriever(workspace)

    def cases(self, dataset: str, split: Split, size: int, silent: int = 0) -> list[Case]:
        """A seeded sample with retrieved passages, then the first `silent` again less their own sources."""
        claims = datasets.sample(_CLAIMS[dataset](self.data, split), size)
        wanted = [(claim, False) for claim in claims] + [(claim, True) for claim in claims[:silent]]
        corpus = _corpus(self.data, dataset)
        queries = [
            Query(
                claim.text,
                [Story(None, corpus[id_].title, corpus[id_].text) for id_ in claim.sources if withheld],
            )
            for claim, withheld in wanted
        ]
        return [
            Case(
                claim,
                Item(claim.text, (claim.text,), tuple(hit.passage for hit in hits)),
                split == "dev",
                withheld,
            )
            for (claim, withheld), hits in zip(wanted, self.retriever(dataset).evidence(queries), strict=True)
        ]

    def answers(self, panel: Panel, items: Sequence[Item], names: Collection[str]) -> Iterator[list[Atom]]:
        path = self.cache / "answers.jsonl"
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        known = {(scorer, prompt): value for scorer, prompt, value in map(json.loads, lines)}
        asker = Asker(panel.questions, {name: answerer(model) for name, model in panel.models.items()}, known)
        for start in range(0, len(items), _SAVED_EVERY):
            answered = asker.ask([(item, names) for item in items[start : start + _SAVED_EVERY]])
            new = {
                (a.scorer, a.prompt_hash): a.value for atoms in answered for a in atoms if a.value is not None
            }
            if unsaved := [
                json.dumps([*key, value]) + "\n" for key, value in new.items() if key not in known
            ]:
                log.info("Answered for %d of %d items", start + len(answered), len(items))
                with path.open("a", encoding="utf-8") as file:
                    file.write("".join(unsaved))
            yield from answered

    def examples(self, panel: Panel, cases: Sequence[Case]) -> list[Example]:
        answers = self.answers(panel, [case.item for case in cases], list(panel.questions))
        return [
            Example(
                case.claim.claim_id + "/silent" * case.silent,
                case.claim.label,
                {passage.passage_id: passage.document_id for passage in case.item.passages},
                tuple(atoms),
                case.validation,
                case.silent,
            )
            for case, atoms in zip(cases, answers, strict=True)
        ]


@cache
def _corpus(data: Path, dataset: str) -> dict[str, Abstract]:
    return _CORPORA[dataset](data)
