"""Training the advisor on the desk's labels."""

import math
from dataclasses import dataclass

import numpy as np

from teller.decision.examples import false_flags
from teller.decision.metrics import separation
from teller.errors import InputError
from teller.pipeline.learning.retraining import labelled_request
from teller.pipeline.reporting.explaining import open_explainer, with_rationales
from teller.pipeline.scoring.committing import score_claims
from teller.pipeline.scoring.rules import open_panel
from teller.warehouse.connection import transaction
from teller.warehouse.labels import labelled_examples
from teller.workspace import Workspace

_FEWEST_OF_EACH = 10
# Each costs three rationales, and its token vectors are held in memory.
_MOST_LABELS = 2000


@dataclass(frozen=True)
class Trained:
    labels: int
    auc: float
    accuracy: float


def train_advisor(workspace: Workspace) -> Trained:
    """Rationales are stored as they are written, so a stopped run resumes. The figures are out of fold."""
    from teller.explain import advisor

    score_claims(workspace, labelled_request(workspace))
    with transaction(workspace) as db:
        examples = labelled_examples(db, open_panel(workspace).versions)[-_MOST_LABELS:]
    false, seed = false_flags(examples), workspace.config.training.seed
    # Copies of a claim share a fold, so they count once.
    groups = ({each.group for each in examples if each.label == label} for label in ("true", "false"))
    if min(map(len, groups)) < _FEWEST_OF_EACH:
        raise InputError(
            f"The advisor needs {workspace.config.training.min_labels} labels, "
            f"with {_FEWEST_OF_EACH} of each "
            "kind: add rulings, or `teller labels import` a file."
        )
    claims = with_rationales(
        workspace,
        open_explainer(workspace),
        [each.example_id for each in examples],
        math.inf,
        for_advisor=True,
    )
    talks = [each.conversation for each in claims]
    encoded = advisor.encode(
        [each.case.claim for each in talks],
        [each.attempts for each in talks],
        workspace.config.explain.advisor_encoder,
    )
    advice = advisor.out_of_fold(encoded, false, [each.group for each in examples], seed)
    with transaction(workspace) as db:
        db.append(
            "advice",
            [{"claim_id": c.claim_id, "advice": float(a)} for c, a in zip(claims, advice, strict=True)],
        )
    advisor.save(advisor.fit(encoded, false, seed), workspace.advisor)
    return Trained(len(false), separation(advice, false)[0], float(np.mean((advice > 0) == false)))
