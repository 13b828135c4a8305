"""The desk's questions, and the rule set that runs on them."""

import logging

from teller.cognition.questions import SHIPPED_QUESTIONS, load_questions
from teller.decision.panel import Panel
from teller.decision.plain import usable
from teller.decision.rules import RuleSet, starter_rules
from teller.errors import InputError
from teller.warehouse import rule_sets
from teller.warehouse.connection import transaction
from teller.workspace import Workspace

log = logging.getLogger(__name__)


def open_panel(workspace: Workspace) -> Panel:
    """The workspace's questions.toml if it has one, or else the shipped questions."""
    own = workspace.home / "questions.toml"
    questions = load_questions(own if own.exists() else SHIPPED_QUESTIONS)
    for name, model in workspace.config.scoring.models.items():
        if name not in questions:
            raise InputError(f"scoring.models names {name}, which is not one of {', '.join(questions)}.")
        questions[name] = questions[name].model_copy(update={"model": model})
    return Panel(questions, workspace.config.models)


def live_rules(workspace: Workspace, panel: Panel) -> RuleSet:
    """The promoted or shipped rules, or written stand-ins where those were fitted to another scorer."""
    with transaction(workspace) as db:
        chosen = rule_sets.chosen_rule_set(db)
        wanted = chosen or starter_rules()
        rule_set = usable(wanted, panel)
        rule_sets.store_rule_set(db, wanted)
        rule_sets.make_live(db, rule_set, rule_set.provenance, chosen=False)
    return rule_set


def stored_rules(workspace: Workspace, rule_set_id: str) -> RuleSet:
    with transaction(workspace) as db:
        rule_set = rule_sets.find_rule_set(db, rule_set_id)
    if rule_set is None:
        raise InputError(f"There is no rule set {rule_set_id}: `teller rules list` shows them.")
    return rule_set


def named_or_live(workspace: Workspace, rule_set_id: str | None) -> RuleSet:
    live = live_rules(workspace, open_panel(workspace))
    return stored_rules(workspace, rule_set_id) if rule_set_id else live


def roll_back(workspace: Workspace, reason: str) -> str:
    live = named_or_live(workspace, None).rule_set_id
    with transaction(workspace) as db:
        before = db.value(
            "select arg_max(rule_set_id, seq) from raw.promotions where rule_set_id != ?", [live]
        )
    if before is None:
        raise InputError("No other rule set has been live, so there is nothing to roll back to.")
    promote_rules(workspace, before, reason)
    return str(before)


def promote_rules(workspace: Workspace, rule_set_id: str, reason: str) -> None:
    rule_set, panel = named_or_live(workspace, rule_set_id), open_panel(workspace)
    if usable(rule_set, panel).rule_set_id != rule_set_id:
        raise InputError(f"{rule_set_id} was fitted to other questions or models: restore those, or retrain.")
    with transaction(workspace) as db:
        rule_sets.make_live(db, rule_set, reason, chosen=True)
