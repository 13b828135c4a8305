"""Which model should fill each role: `python -m benchmarks.models DATA`. Training claims only."""

import argparse
from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict

from benchmarks.arguments import open_lab
from teller.cognition.model_settings import ModelSettings
from teller.cognition.questions import load_questions
from teller.config import DEFAULT_MODELS
from teller.decision.layer import Array
from teller.decision.panel import Panel
from teller.decision.rules import ATOM_LIMIT
from teller.evaluation.lab import Lab, Trial

_T5 = ["google/flan-t5-small", "google/flan-t5-base", "google/flan-t5-large"]
CANDIDATES = {
    "stance": [
        "cross-encoder/nli-deberta-v3-xsmall",
        "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
        "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    ],
    "reader": _T5,
    "triage": _T5,
}


def features(lab: Lab, cases: Sequence[Trial], role: str, model: ModelSettings) -> dict[str, Array]:
    """Per question of the role, each claim's strongest atom as a logit."""
    panel = Panel(load_questions(), DEFAULT_MODELS | {role: model})
    names = [
        name for name, each in panel.questions.items() if each.model == role and each.slots(cases[0].item)
    ]
    answers = list(lab.answers(panel, [case.item for case in cases], names))
    strongest = {
        name: [max(atom.value or 0.0 for atom in atoms if atom.question == name) for atoms in answers]
        for name in names
    }
    return {name: np.arctanh(np.clip(values, -ATOM_LIMIT, ATOM_LIMIT)) for name, values in strongest.items()}


def auc(columns: Sequence[Array], false: Sequence[bool]) -> float:
    """Of a five-fold logistic regression over the columns."""
    table = np.column_stack(columns)
    scores = cross_val_predict(LogisticRegression(), table / table.std(0), false, method="decision_function")
    return float(roc_auc_score(false, scores))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--claims", type=int, default=200, help="two thirds from Check-COVID, a third SciFact"
    )
    parser.add_argument("--roles", nargs="+", default=list(CANDIDATES), choices=list(CANDIDATES))
    parser.add_argument("--skip", nargs="+", default=[], metavar="NAME", help="candidates to leave out")
    lab, arguments = open_lab(parser)
    third = arguments.claims // 3
    cases = lab.cases("check-covid", "train", arguments.claims - third) + lab.cases("scifact", "train", third)
    cases = [case for case in cases if case.item.passages]
    false = [case.claim.label == "false" for case in cases]
    stance = list(features(lab, cases, "stance", DEFAULT_MODELS["stance"]).values())
    print(f"{len(cases)} claims with evidence")
    for role in arguments.roles:
        for name in [name for name in CANDIDATES[role] if name not in arguments.skip]:
            model = DEFAULT_MODELS[role].model_copy(update={"name": name})
            columns = features(lab, cases, role, model)
            line = f"{role:7} {name:57} AUC {auc(list(columns.values()), false):.3f}"
            if role == "reader":
                line += f", with the default stance model {auc([*columns.values(), *stance], false):.3f}"
            print(
                line,
                {question: round(auc([each], false), 3) for question, each in columns.items()},
                flush=True,
            )


if __name__ == "__main__":
    main()
