"""Makes the rules and atoms that Teller ships: `python -m benchmarks.train_starter DATA`.

It resumes from its cache. Training claims fit the weights, and dev claims choose among the fits. Test claims
are never read.
"""

import argparse

from benchmarks.datasets import Split
from benchmarks.lab import Lab
from teller.cognition.panel import Panel
from teller.cognition.questions import load_questions
from teller.config import DEFAULT_MODELS
from teller.decision.examples import STARTER_ATOMS, dump_examples, load_examples
from teller.decision.fitting import Fitter
from teller.decision.rules import STARTER_RULES
from teller.decision.settings import TrainingSettings
from teller.explain.rule_sets import describe_rule_set
from teller.files import write_text

# Data set, split, claims, and how many of those come again with their own sources withheld.
SAMPLES: tuple[tuple[str, Split, int, int], ...] = (
    ("check-covid", "train", 160, 36),
    ("scifact", "train", 80, 14),
    ("check-covid", "dev", 40, 6),
    ("scifact", "dev", 20, 4),
)


def main() -> None:
    lab, _ = Lab.from_arguments(argparse.ArgumentParser(description=__doc__))
    panel = Panel(load_questions(), DEFAULT_MODELS)
    cases = [case for sample in SAMPLES for case in lab.cases(*sample)]
    cases = [case for case in cases if case.item.passages or not case.silent]
    write_text(STARTER_ATOMS, dump_examples(lab.examples(panel, cases), panel.versions))
    # Read back, so that the shipped atoms are exactly those that the shipped rules were fitted to.
    examples, versions = load_examples()
    provenance = (
        f"Shipped with Teller: trained on {sum(size for _, _, size, _ in SAMPLES)} claims labelled by the "
        "authors of Check-COVID (Wang et al. 2023, MIT) and SciFact (Wadden et al. 2020, CC BY 4.0)."
    )
    rule_set = Fitter(panel.questions, versions, TrainingSettings()).rule_set(examples, provenance)
    write_text(STARTER_RULES, rule_set.model_dump_json(indent=1) + "\n")
    print(describe_rule_set(rule_set))


if __name__ == "__main__":
    main()
