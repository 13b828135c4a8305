"""The advisor, beside each of its inputs alone: `python -m benchmarks.advisor DATA`.

Five folds. ReCOVery's are by publisher, and the others' by source. Rationales are labelled and not written.
"""

import argparse
from collections.abc import Sequence

import numpy as np
import torch

from benchmarks.arguments import open_lab
from teller.evaluation.claim_sets import check_covid_corpus
from teller.evaluation.files import sample
from teller.evaluation.lab import Lab
from teller.evaluation.news_sets import recovery
from teller.evaluation.scores import macro_f1, with_interval
from teller.evidence.retrieval import Query, item_of
from teller.explain import advisor
from teller.explain.rationales import rationales
from teller.explain.records import RATIONALES, Case, Quote
from teller.items import Item

_AT_ONCE = 32
# The advisor's design was chosen on this many from the start of each sample, so they are passed over.
_CHOSEN_ON = {"recovery": 400, "check-covid": 160, "averitec": 0}


def compare(
    lab: Lab, name: str, items: Sequence[Item], labels: Sequence[object], groups: Sequence[object]
) -> None:
    false = np.array([label == "false" for label in labels])
    cases = [
        Case(item.message, "unverified", tuple(Quote(each.text, "neutral") for each in item.passages[:1]))
        for item in items
    ]
    explainer = lab.explainer()
    labelled = [
        each
        for start in range(0, len(cases), _AT_ONCE)
        for each in rationales(explainer, cases[start : start + _AT_ONCE], unwritten=RATIONALES)
    ]
    print(f"{name}: {len(items)} claims, {false.sum()} false, {len(set(groups))} groups. Macro-F1:")
    vectors, padding, votes = advisor.encode(
        [each.claim for each in cases], labelled, lab.workspace.config.explain.advisor_encoder
    )
    # A blank claim leaves the advisor nothing to learn but the weight of the one label that it is given.
    blank = torch.zeros(len(items), 1, 1, 1), torch.zeros(len(items), 1, 1, dtype=torch.bool)
    inputs: dict[str, advisor.Encoded] = {
        kind: (*blank, votes * torch.eye(len(RATIONALES))[n]) for n, kind in enumerate(RATIONALES)
    }
    inputs["claim only"] = vectors[:, :1], padding[:, :1], votes * 0
    inputs["advisor"] = vectors, padding, votes
    for model, encoded in inputs.items():
        advice = advisor.out_of_fold(encoded, false, groups, 0)
        print(f"  {model:12} {with_interval(macro_f1, advice > 0, false)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=300)
    lab, arguments = open_lab(parser)
    for name in ("averitec", "check-covid"):
        cases = lab.cases(name, "train", _CHOSEN_ON[name] + arguments.claims)[_CHOSEN_ON[name] :]
        sources = [(each.claim.sources or [each.claim.claim_id])[0] for each in cases]
        compare(lab, name, [each.item for each in cases], [each.claim.label for each in cases], sources)
    listed = [(publisher, each) for publisher, news in recovery(lab.data).items() for each in news]
    fresh = sample(listed, _CHOSEN_ON["recovery"] + arguments.claims)[_CHOSEN_ON["recovery"] :]
    publishers, news = zip(*fresh, strict=True)
    retriever = lab.retriever("check-covid", check_covid_corpus(lab.data))
    found = retriever.evidence([Query(each.item.message) for each in news])
    items = [item_of(each.item.message, hits) for each, hits in zip(news, found, strict=True)]
    compare(lab, "ReCOVery headlines", items, [each.label for each in news], publishers)


if __name__ == "__main__":
    main()
