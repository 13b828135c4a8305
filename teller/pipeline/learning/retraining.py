"""The weekly steps: score the labelled claims, check them, then train, prune, and record a rule set."""

import dataclasses
import logging
from dataclasses import dataclass
from typing import Literal

from teller.decision.contest import broken_promises, contest, lost_statuses, new_accusations, split
from teller.decision.controls import breaches
from teller.decision.examples import Example, load_examples
from teller.decision.fitting import Fitter, can_learn_from
from teller.decision.panel import Panel
from teller.decision.rules import RuleSet
from teller.errors import TellerError
from teller.hashing import content_hash
from teller.items import Item
from teller.pipeline.learning.labels import label_fact_checks
from teller.pipeline.scoring.committing import score_claims
from teller.pipeline.scoring.planning import Request
from teller.pipeline.scoring.rules import live_rules, open_panel, record_live_rules
from teller.quality.expectations import failures_of
from teller.quality.training_data import training_suites
from teller.warehouse.connection import transaction
from teller.warehouse.labels import labelled_claim_ids, labelled_examples
from teller.warehouse.rule_sets import last_trained_on, make_live, retrainings_on, store_rule_set
from teller.workspace import Workspace

log = logging.getLogger(__name__)

Outcome = Literal["skipped", "failed", "recorded", "waiting", "promoted"]


@dataclass(frozen=True)
class Retraining:
    outcome: Outcome
    detail: str
    labels: int
    rule_set_id: str | None = None


def labelled_request(workspace: Workspace) -> Request:
    """Training needs every atom of every labelled claim, whatever today's rules ask."""
    label_fact_checks(workspace)
    with transaction(workspace) as db:
        claim_ids = labelled_claim_ids(db)
    return Request(
        claim_ids if len(claim_ids) >= workspace.config.training.min_labels else [], every_atom=True
    )


def validate_labels(workspace: Workspace) -> Retraining | None:
    """None when training may go ahead. Too few labels is a skip; a failed check raises. Both are recorded."""
    settings, panel = workspace.config.training, open_panel(workspace)
    with transaction(workspace) as db:
        count = len(labelled_claim_ids(db))
        examples = labelled_examples(db, panel.versions)
    if count < settings.min_labels:
        if breaches(live_rules(workspace, panel), panel, settings):
            return None  # a veto does not wait for labels: the shipped ones will do
        detail = (
            f"Retraining needs {settings.min_labels} labels and there are {count}: "
            "add rulings, or `teller labels import` a file."
        )
        return _record(workspace, Retraining("skipped", detail, count))
    always_asked = {atom.question for atom in panel.unasked(Item("a claim", ("a claim",)))}
    docs = workspace.reports / "checks" / "training"
    failures = failures_of(training_suites(*split(examples), always_asked, settings.min_labels), docs)
    with transaction(workspace) as db:
        db.append("data_checks", [{"suite": "training", "failures": failures}])
    if failures:
        detail = f"The labels failed their checks, so the live rules stay: {'; '.join(failures)}."
        _record(workspace, Retraining("failed", detail, count))
        raise TellerError(f"{detail} See {docs / 'index.html'}.")
    return None


def train_rules(workspace: Workspace) -> Retraining:
    """Records a candidate, and makes it live if it has earned that."""
    settings, panel = workspace.config.training, open_panel(workspace)
    live = record_live_rules(workspace, panel)
    vetoes = breaches(live, panel, settings)
    with transaction(workspace) as db:
        own = labelled_examples(db, panel.versions)
        own = own if len(own) >= settings.min_labels else []
        inputs = content_hash("training/2", own, settings.model_dump(), panel.versions, vetoes)
        # Labels that have returned to an earlier state are trained on again, since the live rules have moved.
        done = [Retraining(**row) for row in retrainings_on(db, inputs) if last_trained_on(db) == inputs]
    # The same labels would give the same rules, which someone may since have rolled back on purpose.
    if done and done[0].outcome == "promoted":
        detail = "Nothing has changed since the last retraining."
        return Retraining("skipped", detail, len(own))
    if done:
        return done[0]
    learning, held_out = split(own)
    starter = starter_examples(panel)
    if not can_learn_from([*starter, *learning]):
        return _record(
            workspace, Retraining("skipped", "One of the two labels is too rare to learn.", len(own))
        )
    log.info("Training on %d of the desk's labels and %d shipped ones", len(learning), len(starter))
    provenance = (
        f"Trained on {workspace.today()} from {len(learning)} of the desk's labels and {len(starter)} "
        "shipped ones."
    )
    candidate = Fitter(panel, settings).rule_set([*starter, *learning], provenance, live)

    unmet = breaches(candidate, panel, settings)
    outcome, detail = _judge(workspace, candidate, live, (starter, learning, held_out), vetoes, unmet)
    with transaction(workspace) as db:
        store_rule_set(db, candidate, settings.base_rate)
        if outcome == "promoted":
            make_live(db, candidate, f"Retraining. {detail}", chosen=True)
    return _record(workspace, Retraining(outcome, detail, len(own), candidate.rule_set_id), inputs)


def retrain(workspace: Workspace) -> Retraining:
    score_claims(workspace, labelled_request(workspace))
    return validate_labels(workspace) or train_rules(workspace)


def starter_examples(panel: Panel) -> list[Example]:
    """The shipped atoms, less those of any question that this desk words or answers differently."""
    examples, versions = load_examples()
    same = {name for name, version in versions.items() if panel.versions.get(name) == version}
    evidence = {name for name, question in panel.questions.items() if question.setting == "evidence"}
    kept = [
        dataclasses.replace(
            each,
            documents=each.documents if evidence & versions.keys() <= same else {},
            atoms=tuple(atom for atom in each.atoms if atom.question in same),
        )
        for each in examples
    ]
    return [each for each in kept if any(atom.question in panel.questions for atom in each.atoms)]


def _judge(
    workspace: Workspace,
    candidate: RuleSet,
    live: RuleSet,
    examples: tuple[list[Example], list[Example], list[Example]],
    vetoes: list[str],
    unmet: list[str],
) -> tuple[Outcome, str]:
    """`vetoes` are the controls that the live rules go against, and `unmet` the candidate's."""
    settings, (starter, learning, held_out) = workspace.config.training, examples
    reference = [each for each in starter if each.documents] or learning
    result = contest(candidate, live, held_out, settings) if held_out else None
    notes = [f"The live rules go against the desk's controls: {'; '.join(vetoes)}."] if vetoes else []
    if unmet:
        notes.append(f"Training could not meet them all: {'; '.join(unmet)}. `teller rules free` lifts one.")
    notes += [result.summary] if result else []

    if broken := broken_promises(candidate, reference):
        return "recorded", " ".join([*notes, f"On the reference claims {', and '.join(broken)}."])
    if not set(unmet) <= set(vetoes):
        return "recorded", " ".join(notes)
    if (
        result
        and result.won
        and (added := new_accusations(candidate, live, [*starter, *learning, *held_out]))
    ):
        notes.append(f"But {added}.")
        result = None
    # Only a candidate that mends a breach is excused from winning.
    if not (result and result.won) and len(unmet) == len(vetoes):
        return "recorded", " ".join(notes)
    if loss := lost_statuses(candidate, live, [*starter, *learning, *held_out]):
        return "waiting", " ".join([*notes, f"It waits for approval, since {loss}."])
    return "waiting" if settings.approval else "promoted", " ".join(notes)


def _record(workspace: Workspace, retraining: Retraining, inputs_hash: str = "") -> Retraining:
    with transaction(workspace) as db:
        db.append("retrainings", [vars(retraining) | {"inputs_hash": inputs_hash}])
    return retraining
