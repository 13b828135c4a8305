"""Makes the rules and atoms that Teller ships: `python -m benchmarks.train_starter DATA`.

It resumes from its cache. Training claims fit the weights, and dev claims choose among the fits. Test claims
are never read.
"""

import argparse
from datetime import date

from benchmarks.arguments import open_lab
from benchmarks.planted import planted_items
from benchmarks.real_days import real_items
from teller.cognition.questions import load_questions
from teller.config import DEFAULT_MODELS
from teller.decision.examples import STARTER_ATOMS, dump_examples, load_examples
from teller.decision.fitting import Fitter
from teller.decision.panel import Panel
from teller.decision.rules import LABELS, STARTER_RULES
from teller.decision.settings import TrainingSettings
from teller.evaluation.claim_sets import LabelledClaim
from teller.evaluation.files import Split, sample
from teller.evaluation.lab import Lab, Trial
from teller.evaluation.paper_atoms import INTERVENTION
from teller.explain.rule_sets import describe_rule_set
from teller.files import write_text

# Data set, split, claims, and how many claims come again with their own sources withheld.
SAMPLES: tuple[tuple[str, Split, int, int], ...] = (
    ("check-covid", "train", 110, 24),
    ("scifact", "train", 60, 0),
    ("fm2", "train", 110, 0),
    ("factcheck-bench", "train", 70, 0),
    ("vitaminc", "train", 60, 0),
    ("wice", "train", 20, 0),
    ("check-covid", "dev", 30, 0),
    ("scifact", "dev", 20, 0),
    ("fm2", "dev", 20, 0),
    ("factcheck-bench", "dev", 20, 0),
)
# Only these sets' claims are asked the triage questions.
_TRIAGED = ("check-covid", "scifact", "factcheck-bench")
_FIRST_DAY, _NEWS_DAYS, _REAL_CLAIMS, _PLANTED_OF_EACH_KIND = date(2026, 7, 17), 1, 90, 16
_VALIDATING_EVERY = 4
# Rules that used these did better on the claims above, and worse on AVeriTeC's validation claims.
_LEFT_OUT = ["figures_agree", "figures_differ", "message_false", "statement_true"]
# These lowered the triage atoms' cross-validated AUC, and each costs a prompt for every claim.
_LEFT_OUT += INTERVENTION
# Fool Me Twice is written to mislead, so the precision asked of a desk's labels would support too little.
_SETTINGS = TrainingSettings(
    forbid=_LEFT_OUT, pin=["message_true", "correction_supported"], pruning_budget=0.002, precision=0.925
)


def news_trials(lab: Lab) -> list[Trial]:
    """Sentences of July with a planted error are false. Its own claims are taken as true, and undecided."""
    planted = [item for _, item in planted_items(lab, date(2026, 7, 13), _PLANTED_OF_EACH_KIND)]
    real = sample([item for item in real_items(lab, _FIRST_DAY, _NEWS_DAYS) if item.passages], _REAL_CLAIMS)
    return [
        Trial(
            LabelledClaim(f"news-days/{label}/{n}", item.message, label, ()),
            item,
            not n % _VALIDATING_EVERY,
            silent,
        )
        for items, label, silent in ((planted, LABELS[1], False), (real, LABELS[0], True))
        for n, item in enumerate(items)
    ]


def write_atoms(lab: Lab, panel: Panel) -> None:
    scoring = Panel(load_questions(), lab.workspace.config.models)  # the same models, at any precision
    evidence = [
        name for name, each in panel.questions.items() if each.setting == "evidence" and name not in _LEFT_OUT
    ]
    triage = [name for name, each in panel.questions.items() if each.setting == "triage"]
    scored = []
    for name, split, size, silent in SAMPLES:
        cases = lab.cases(name, split, size, silent)
        scored += lab.examples(
            scoring, [case for case in cases if case.silent and case.item.passages], evidence
        )
        asked = evidence + triage * (name in _TRIAGED)
        scored += lab.examples(scoring, [case for case in cases if not case.silent], asked)
    scored += lab.examples(scoring, news_trials(lab), evidence)
    write_text(STARTER_ATOMS, dump_examples(scored, scoring.versions))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules-only", action="store_true", help="fit to the shipped atoms, with no model")
    lab, arguments = open_lab(parser)
    panel = Panel(load_questions(), DEFAULT_MODELS)
    if not arguments.rules_only:
        write_atoms(lab, panel)
    # Read back, so that the shipped atoms are exactly those that the shipped rules were fitted to.
    examples, _ = load_examples()
    provenance = (
        f"Shipped with Teller: trained on {len(examples)} examples. Their labels come from errors planted in "
        "real headlines, and from the authors of Check-COVID (Wang et al. 2023, MIT), SciFact (Wadden et al. "
        "2020, CC BY 4.0), Fool Me Twice (Eisenschlos et al. 2021, Apache-2.0), Factcheck-Bench (Wang et al. "
        "2024, Apache-2.0), VitaminC (Schuster et al. 2021, CC BY-SA 3.0) and WiCE (Kamoi et al. 2023, "
        "ODC-BY)."
    )
    rule_set = Fitter(panel, _SETTINGS).rule_set(examples, provenance)
    write_text(STARTER_RULES, rule_set.model_dump_json(indent=1) + "\n")
    print(describe_rule_set(rule_set))


if __name__ == "__main__":
    main()
