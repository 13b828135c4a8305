"""The weekly steps: score the labelled claims, check them, then train, prune, and record a rule set."""

import logging
from dataclasses import dataclass
from typing import Literal

from teller.cognition.panel import Panel
from teller.decision.contest import contest, split
from teller.decision.examples import Example, load_examples
from teller.decision.fitting import Fitter, can_learn_from
from teller.errors import TellerError
from teller.hashing import content_hash
from teller.items import Item
from teller.pipeline.planning import Request
from teller.pipeline.rules import live_rules, open_panel
from teller.pipeline.scoring import score_claims
from teller.quality.training_data import failed_checks
from teller.warehouse.connection import transaction
from teller.warehouse.labels import labelled_claim_ids, labelled_examples
from teller.warehouse.rule_sets import make_live, store_rule_set
from teller.workspace import Workspace

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Retraining:
    outcome: Literal["skipped", "failed", "recorded", "promoted"]
    detail: str
    labels: int
    rule_set_id: str | None = None


def labelled_request(workspace: Workspace) -> Request:
    """Training needs every atom of every labelled claim, whatever today's rules ask."""
    with transaction(workspace) as db:
        claim_ids = labelled_claim_ids(db)
    return Request(
        claim_ids if len(claim_ids) >= workspace.config.training.min_labels else [], every_atom=True
    )


def validate_labels(workspace: Workspace) -> Retraining | None:
    """None when training may go ahead. Too few labels is a skip; a failed check raises. Both are recorded."""
    wanted = workspace.config.training.min_labels
    panel = open_panel(workspace)
    with transaction(workspace) as db:
        count = len(labelled_claim_ids(db))
        examples = labelled_examples(db, panel.versions)
    if count < wanted:
        detail = (
            f"Retraining needs {wanted} labels and there are {count}: "
            "add rulings, or `teller labels import` a file."
        )
        return _record(workspace, Retraining("skipped", detail, count))
    always_asked = {atom.question for atom in panel.unasked(Item("a claim", ("a claim",)))}
    if failures := failed_checks(examples, always_asked, wanted):
        detail = f"The labels failed their checks, so the live rules stay: {'; '.join(failures)}."
        _record(workspace, Retraining("failed", detail, count))
        raise TellerError(detail)
    return None


def train_rules(workspace: Workspace) -> Retraining:
    """Records a candidate, and makes it live if it beats the live rules on the newest labels."""
    settings, panel = workspace.config.training, open_panel(workspace)
    live = live_rules(workspace, panel)
    with transaction(workspace) as db:
        own = labelled_examples(db, panel.versions)
        inputs = content_hash("training/1", own, settings.model_dump(), panel.versions)
        query = "select outcome, detail, labels, rule_set_id from raw.retrainings where inputs_hash = ?"
        if done := db.records(Retraining, query, [inputs]):
            return done[0]
    learning, held_out = split(own)
    starter = _starter_examples(panel)
    if not can_learn_from([*starter, *learning]):
        return _record(
            workspace, Retraining("skipped", "One of the two labels is too rare to learn.", len(own))
        )
    log.info("Training on %d of the desk's labels and %d shipped ones", len(learning), len(starter))
    provenance = (
        f"Trained on {workspace.today()} from {len(learning)} of the desk's labels "
        f"and {len(starter)} shipped ones."
    )
    candidate = Fitter(panel.questions, panel.versions, settings).rule_set(
        [*starter, *learning], provenance, live
    )
    result = contest(candidate, live, held_out, settings.seed)
    with transaction(workspace) as db:
        store_rule_set(db, candidate)
        if result.won:
            make_live(db, candidate, f"Weekly retraining. {result.summary}", chosen=True)
    outcome = Retraining(
        "promoted" if result.won else "recorded", result.summary, len(own), candidate.rule_set_id
    )
    return _record(workspace, outcome, inputs)


def retrain(workspace: Workspace) -> Retraining:
    score_claims(workspace, labelled_request(workspace))
    return validate_labels(workspace) or train_rules(workspace)


def _starter_examples(panel: Panel) -> list[Example]:
    """The shipped atoms, less those of any question that this desk words or answers differently."""
    examples, versions = load_examples()
    same = {name for name, version in versions.items() if panel.versions.get(name) == version}
    evidence = {name for name, question in panel.questions.items() if question.setting == "evidence"}
    kept = [
        Example(
            each.example_id,
            each.label,
            each.documents if evidence & versions.keys() <= same else {},
            tuple(atom for atom in each.atoms if atom.question in same),
            each.validation,
            each.silent,
        )
        for each in examples
    ]
    return [each for each in kept if each.atoms]


def _record(workspace: Workspace, retraining: Retraining, inputs_hash: str = "") -> Retraining:
    with transaction(workspace) as db:
        db.append("retrainings", [vars(retraining) | {"inputs_hash": inputs_hash}])
    return retraining
