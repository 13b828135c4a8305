"""The advisor, beside each rationale alone and a claim-only classifier: `python -m benchmarks.advisor DATA`.

Five folds. ReCOVery's are by publisher, and Check-COVID's by abstract. Evidence is Check-COVID's abstracts.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from benchmarks.arguments import open_lab
from teller.evaluation.claim_sets import check_covid_corpus
from teller.evaluation.files import sample
from teller.evaluation.lab import Lab
from teller.evaluation.news_sets import recovery
from teller.evaluation.scores import macro_f1, with_interval
from teller.evidence.retrieval import Query, item_of
from teller.explain import advisor
from teller.explain.guard import Guard
from teller.explain.rationales import rationales
from teller.explain.records import RATIONALES, Case, Quote, Side
from teller.items import Item

_AT_ONCE = 32


class Unguarded(Guard):
    def faults(self, drafts: Sequence[tuple[Case, str]]) -> list[str | None]:
        return [None] * len(drafts)

    def opinion_fault(self, case: Case, text: str, label: Side) -> str | None:
        return None


def compare(
    lab: Lab, name: str, items: Sequence[Item], labels: Sequence[object], groups: Sequence[object]
) -> None:
    # The advisor reads every draft, so the guard's time would be wasted.
    explainer = replace(lab.explainer(), guard=Unguarded(lab.explainer().guard.entailment))
    false = np.array([label == "false" for label in labels])
    cases = [
        Case(item.message, "unverified", tuple(Quote(each.text, "neutral") for each in item.passages[:1]))
        for item in items
    ]
    written = [
        each
        for start in range(0, len(cases), _AT_ONCE)
        for each in rationales(explainer, cases[start : start + _AT_ONCE])
    ]
    print(
        f"{name}: {len(items)} claims, {false.sum()} false, {len(set(groups))} groups. Macro-F1:", flush=True
    )
    for kind in RATIONALES:
        said = np.array([next((a.label for a in each if a.kind == kind), "undecided") for each in written])
        # An undecided rationale gives the commoner label.
        answers = np.where(said == "undecided", false.mean() > 0.5, said == "false")
        print(
            f"  {kind:12} {with_interval(macro_f1, answers, false)}, "
            f"{np.mean(said == 'undecided'):.0%} undecided"
        )
    vectors, padding, votes = advisor.encode(
        [each.claim for each in cases], written, lab.workspace.config.explain.advisor_encoder
    )
    for model, texts in (("claim only", 1), ("advisor", 4)):
        advice = advisor.out_of_fold(
            (vectors[:, :texts], padding[:, :texts], votes * (texts > 1)), false, groups, 0
        )
        print(f"  {model:12} {with_interval(macro_f1, advice > 0, false)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recovery", type=int, default=400)
    parser.add_argument("--check-covid", type=int, default=160)
    lab, arguments = open_lab(parser)
    listed = [(publisher, each) for publisher, news in recovery(lab.data).items() for each in news]
    publishers, news = zip(*sample(listed, arguments.recovery), strict=True)
    retriever = lab.retriever("check-covid", check_covid_corpus(lab.data))
    found = retriever.evidence([Query(each.item.message) for each in news])
    items = [item_of(each.item.message, hits) for each, hits in zip(news, found, strict=True)]
    compare(lab, "ReCOVery headlines", items, [each.label for each in news], publishers)
    cases = lab.cases("check-covid", "train", arguments.check_covid)
    compare(
        lab,
        "Check-COVID",
        [c.item for c in cases],
        [c.claim.label for c in cases],
        [c.claim.sources[0] for c in cases],
    )


if __name__ == "__main__":
    main()
