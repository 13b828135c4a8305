"""Adding questions: a model suggests, a person accepts, and the labels say what each is worth."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import tomlkit

from teller.cognition.questions import SHIPPED_QUESTIONS
from teller.cognition.suggestions import suggest
from teller.decision import layer
from teller.decision.examples import false_flags
from teller.decision.fitting import centred
from teller.decision.metrics import separation
from teller.documents.decoding import decode
from teller.errors import InputError
from teller.files import write_text
from teller.pipeline.models import embedder, writer
from teller.pipeline.scoring.committing import score_claims
from teller.pipeline.scoring.planning import Request
from teller.pipeline.scoring.rules import open_panel
from teller.warehouse.connection import transaction
from teller.warehouse.labels import labelled_claim_ids, labelled_examples
from teller.workspace import Workspace

_ENDING = " Answer yes or no."
_FOLDS = 5
_LONGEST_QUESTION = 500


@dataclass(frozen=True)
class QuestionWorth:
    """AUCs on the desk's labels. The last two are of a five-fold logistic regression over triage atoms."""

    labels: int
    alone: float
    without: float
    with_it: float


def suggest_questions(workspace: Workspace, count: int) -> list[str]:
    model = writer(workspace, "explain.model")
    if model is None:
        raise InputError("Suggestions need a model that writes: set explain.model in teller.toml.")
    asked = [each for each in open_panel(workspace).questions.values() if each.setting == "triage"]
    existing = [wording.removesuffix(_ENDING) for each in asked for wording in each.wordings]
    return suggest(existing, count, model, embedder(workspace))


def accept_question(
    workspace: Workspace, name: str, wording: str, points_to: Literal["true", "false"] | None
) -> QuestionWorth | None:
    """Adds a triage question, and asks it of every labelled claim. None when they are too few to judge it."""
    wording = " ".join(wording.split())
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
        raise InputError(
            "A question's name is lower-case letters, digits and underscores, as in names_a_source."
        )
    if not 0 < len(wording) <= _LONGEST_QUESTION:
        raise InputError(f"Give the question in at most {_LONGEST_QUESTION} characters.")
    question = {
        "setting": "triage",
        "model": "triage",
        "context": "Report: {message}",
        "wording": wording.replace("{", "{{").replace("}", "}}") + _ENDING,
        "yes": f"the answer to “{wording}” is yes",
        "no": f"the answer to “{wording}” is no",
    } | ({"points_to": points_to} if points_to else {})
    if name in open_panel(workspace).predicates:
        raise InputError(f"There is already a predicate named {name}: choose another name.")
    own = workspace.home / "questions.toml"
    file = tomlkit.parse(decode((own if own.exists() else SHIPPED_QUESTIONS).read_bytes()))
    file.setdefault("questions", {})[name] = question
    write_text(own, file.as_string())
    with transaction(workspace) as db:
        claim_ids = labelled_claim_ids(db)
    score_claims(workspace, Request(claim_ids, every_atom=True))
    return _worth(workspace, name)


def _worth(workspace: Workspace, name: str) -> QuestionWorth | None:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict

    panel = open_panel(workspace)
    with transaction(workspace) as db:
        examples = labelled_examples(db, panel.versions)
    false = false_flags(examples)
    if min(false.sum(), (1 - false).sum()) < _FOLDS:
        return None
    others = [
        each for each, question in panel.questions.items() if question.setting == "triage" and each != name
    ]
    atoms = [atom for each in examples for atom in each.atoms]
    predicates = centred({each: panel.predicate(each) for each in [*others, name]}, atoms)
    table = np.array([layer.summaries(predicates, each.atoms)[:, 0] for each in examples])
    without, with_it = (
        separation(
            cross_val_predict(LogisticRegression(), part, false, cv=_FOLDS, method="decision_function"), false
        )[0]
        for part in (table[:, :-1], table)
    )
    return QuestionWorth(len(examples), separation(table[:, -1], false)[0], without, with_it)
