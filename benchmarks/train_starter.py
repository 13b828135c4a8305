"""Makes the rules and atoms that Teller ships: `python -m benchmarks.train_starter DATA`.

It resumes from its cache. Training claims fit the weights, and dev claims choose among the fits. Test claims
are never read.
"""

import argparse

from benchmarks.arguments import open_lab
from teller.cognition.questions import load_questions
from teller.config import DEFAULT_MODELS
from teller.decision.examples import STARTER_ATOMS, dump_examples, load_examples
from teller.decision.fitting import Fitter
from teller.decision.panel import Panel
from teller.decision.rules import STARTER_RULES
from teller.decision.settings import TrainingSettings
from teller.evaluation.files import Split
from teller.evaluation.paper_atoms import INTERVENTION
from teller.explain.rule_sets import describe_rule_set
from teller.files import write_text

# Data set, split, claims, and how many claims come again with their own sources withheld.
SAMPLES: tuple[tuple[str, Split, int, int], ...] = (
    ("check-covid", "train", 160, 60),
    ("scifact", "train", 80, 30),
    ("check-covid", "dev", 40, 6),
    ("scifact", "dev", 20, 4),
)
# Rules that used these did better on the claims above, and worse on AVeriTeC's validation claims.
_LEFT_OUT = ["passage_relevant", "figures_agree", "figures_differ", "message_false", "statement_true"]
# These lowered the triage atoms' cross-validated AUC, and each costs a prompt for every claim.
_LEFT_OUT += INTERVENTION


def main() -> None:
    lab, _ = open_lab(argparse.ArgumentParser(description=__doc__))
    panel = Panel(load_questions(), DEFAULT_MODELS)
    cases = [case for sample in SAMPLES for case in lab.cases(*sample)]
    evidence = [name for name, each in panel.questions.items() if each.setting == "evidence"]
    scored = lab.examples(panel, [case for case in cases if case.silent and case.item.passages], evidence)
    scored += lab.examples(panel, [case for case in cases if not case.silent], panel.questions)
    write_text(STARTER_ATOMS, dump_examples(scored, panel.versions))
    # Read back, so that the shipped atoms are exactly those that the shipped rules were fitted to.
    examples, _ = load_examples()
    provenance = (
        f"Shipped with Teller: trained on {sum(size for _, _, size, _ in SAMPLES)} claims labelled by the "
        "authors of Check-COVID (Wang et al. 2023, MIT) and SciFact (Wadden et al. 2020, CC BY 4.0)."
    )
    rule_set = Fitter(panel, TrainingSettings(forbid=_LEFT_OUT)).rule_set(examples, provenance)
    write_text(STARTER_RULES, rule_set.model_dump_json(indent=1) + "\n")
    print(describe_rule_set(rule_set))


if __name__ == "__main__":
    main()
