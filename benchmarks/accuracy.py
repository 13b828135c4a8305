"""The shipped rules on claims that they were not fitted to: `python -m benchmarks.accuracy DATA`."""

import argparse
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

from benchmarks.lab import Lab
from teller.cognition.panel import Panel
from teller.cognition.questions import load_questions
from teller.config import DEFAULT_MODELS
from teller.decision.examples import Example
from teller.decision.rules import RuleSet, starter_rules
from teller.decision.verdicts import decide, replay


def report(rule_set: RuleSet, examples: Sequence[Example]) -> None:
    false = np.array([each.label == "false" for each in examples])
    served = [replay(rule_set, each.item, each.atoms) for each in examples]
    whole = [decide(rule_set, each.item, each.atoms) for each in examples]
    evidenced = sum(bool(each.documents) for each in examples)
    print(f"{len(examples)} claims, {false.sum()} false, {evidenced} with evidence")
    for name, verdicts in (("as served", served), ("every atom", whole)):
        risks = np.array([verdict.risk for verdict in verdicts])
        print(
            f"{name:11} AUC {roc_auc_score(false, risks):.3f}, "
            f"macro-F1 {f1_score(false, risks >= 0.5, average='macro'):.3f}, "
            f"Brier {((risks - false) ** 2).mean():.3f}"
        )
    print("Same status:", sum(one.status == other.status for one, other in zip(served, whole, strict=True)))
    print("Steps taken:", dict(sorted(Counter(verdict.steps for verdict in served).items())))
    print_statuses(rule_set, examples)


def print_statuses(rule_set: RuleSet, examples: Sequence[Example]) -> None:
    counts = Counter((replay(rule_set, each.item, each.atoms).status, each.label) for each in examples)
    for status in ("supported", "contradicted", "disputed", "unverified"):
        print(f"{status:13} {counts[status, 'true']:4} true {counts[status, 'false']:4} false")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--claims", type=int, default=1000, help="at most this many of Check-COVID's test claims"
    )
    parser.add_argument("--silent", type=int, default=40, help="how many come again without their own source")
    parser.add_argument("--precision", default="float32", choices=["float32", "int8"])
    lab, arguments = Lab.from_arguments(parser)
    models = {
        name: each.model_copy(update={"precision": arguments.precision})
        for name, each in DEFAULT_MODELS.items()
    }
    cases = lab.cases("check-covid", "test", arguments.claims, arguments.silent)
    examples = lab.examples(Panel(load_questions(), models), cases)
    report(starter_rules(), [each for each in examples if not each.silent])
    print("\nWith the abstract that settles each claim withheld")
    print_statuses(starter_rules(), [each for each in examples if each.silent])


if __name__ == "__main__":
    main()
