"""Whether the judge's opinions tell false claims from true: `python -m benchmarks.judge DATA`.

On validation claims. TELLER_MODELS__READER__NAME names another judge.
"""

import argparse

import numpy as np

from benchmarks.arguments import open_lab
from teller.decision.metrics import separation
from teller.evaluation.claim_sets import CLAIM_SETS
from teller.evaluation.files import sample
from teller.evaluation.lab import Lab
from teller.evaluation.scores import macro_f1, with_interval
from teller.explain.leanings import by_opinion, margins
from teller.explain.records import Opinion
from teller.prompts import judgements

_OPINIONS: tuple[Opinion, ...] = ("commonsense", "style")


def balanced(lab: Lab, dataset: str, size: int) -> tuple[list[str], np.ndarray]:
    claims = CLAIM_SETS[dataset](lab.data, "dev")[0]
    sides = [
        sample([each.text for each in claims if each.label == side], size // 2) for side in ("true", "false")
    ]
    return [*sides[0], *sides[1]], np.repeat([False, True], [len(each) for each in sides])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=100)
    lab, arguments = open_lab(parser)
    judge = lab.explainer().judge
    for dataset in ("averitec", "check-covid", "factcheck-bench"):
        claims, false = balanced(lab, dataset, arguments.claims)
        for kind in _OPINIONS:
            empty, *plain = margins(judge, judgements()["labels"][kind], ["N/A", *claims])
            ways = {
                "asked once": np.array(plain),
                "calibrated": np.array(plain) - empty,
                "calibrated, both ways": np.array(by_opinion(judge, kind, claims)),
            }
            for name, leans in ways.items():
                auc = with_interval(lambda *each: separation(*each)[0], -leans, false)
                print(
                    f"{dataset}, {kind}, {name}: calls {np.mean(leans < 0):.0%} false, "
                    f"macro-F1 {macro_f1(leans < 0, false):.2f}, AUC {auc}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
