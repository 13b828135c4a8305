"""The desk's questions, and the rule set that runs on them."""

import logging

from teller.cognition.questions import SHIPPED_QUESTIONS, load_questions
from teller.decision.base_rates import EVEN
from teller.decision.panel import Panel
from teller.decision.plain import stands_in_for, usable, with_series_rules
from teller.decision.rules import RuleSet, starter_rules
from teller.errors import InputError
from teller.warehouse import rule_sets
from teller.warehouse.connection import Reader, transaction
from teller.warehouse.figures import first_held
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
        return usable(_wanted(db, workspace, panel), panel)


def record_live_rules(workspace: Workspace, panel: Panel, *, to_run: bool = True) -> RuleSet:
    """The live rules, for a step that will use or replace them. The history then says that they were live.

    Unless they are `to_run`, a stand-in does not displace rules that have run, since the model that calls
    for it may be set in one person's environment alone.
    """
    with transaction(workspace) as db:
        wanted = _wanted(db, workspace, panel)
        rule_set = usable(wanted, panel)
        cause = _cause(db, rule_set)
        # A desk that keeps other rules can then preview and promote these.
        rule_sets.store_rule_set(db, starter_rules(), EVEN)
        if to_run or rule_set is wanted or not rule_sets.live_before(db):
            rule_sets.make_live(db, rule_set, cause, chosen=False)
    return rule_set


def _wanted(db: Reader, workspace: Workspace, panel: Panel) -> RuleSet:
    """Rules that were chosen before the desk held any series gain the written rules for those."""
    kept, first = _kept(db, workspace, panel), first_held(db)
    if first is None or rule_sets.chosen_since(db, first):
        return kept
    return with_series_rules(kept, panel, workspace.config.training.forbid)


def _kept(db: Reader, workspace: Workspace, panel: Panel) -> RuleSet:
    """A desk that has chosen no rules follows the shipped ones from release to release.

    It keeps an earlier release's if it steers training, or if they suit its questions and models better.
    """
    if chosen := rule_sets.chosen_rule_set(db):
        return chosen
    shipped = starter_rules()
    held = rule_sets.last_shipped(db) or shipped
    training = workspace.config.training
    steered = bool(training.pin or training.forbid or training.signs)
    old, new = _fit(held, panel), _fit(shipped, panel)
    return held if old > new or (steered and old == new) else shipped


def _fit(rule_set: RuleSet, panel: Panel) -> tuple[bool, bool]:
    """Whether its evidence rules, and its triage rules, can run with no stand-in."""
    running = usable(rule_set, panel)
    return running.evidence == rule_set.evidence, running.triage == rule_set.triage


def _cause(db: Reader, rule_set: RuleSet) -> str:
    held = rule_sets.last_shipped(db)
    if held and held.rule_set_id != rule_set.rule_set_id == starter_rules().rule_set_id:
        return (
            f"This release of Teller ships new starter rules. They replace {held.rule_set_id}, "
            "since the desk has not trained, edited or chosen rules of its own."
        )
    return rule_set.provenance


def stored_rules(workspace: Workspace, rule_set_id: str) -> RuleSet:
    with transaction(workspace) as db:
        rule_set = rule_sets.find_rule_set(db, rule_set_id)
    if rule_set is None:
        raise InputError(f"There is no rule set {rule_set_id}: `teller rules list` shows them.")
    return rule_set


def named_or_live(workspace: Workspace, rule_set_id: str | None) -> RuleSet:
    live = live_rules(workspace, open_panel(workspace))
    return stored_rules(workspace, rule_set_id) if rule_set_id and rule_set_id != live.rule_set_id else live


def roll_back(workspace: Workspace, reason: str) -> str:
    """Each rollback goes one step further back. It passes over a stand-in for models that are not in use."""
    live = record_live_rules(workspace, panel := open_panel(workspace), to_run=False).rule_set_id
    with transaction(workspace) as db:
        earlier = [rule_sets.find_rule_set(db, each) for each in rule_sets.live_before(db) if each != live]
        before = next((each for each in earlier if each and not _is_stray(db, each, panel)), None)
    if before is None:
        raise InputError("No earlier rule set has been live, so there is nothing to roll back to.")
    _choose(workspace, panel, before, reason, is_rollback=True)
    return before.rule_set_id


def _is_stray(db: Reader, rule_set: RuleSet, panel: Panel) -> bool:
    original = rule_sets.find_rule_set(db, stands_in_for(rule_set))
    return original is not None and usable(original, panel).rule_set_id != rule_set.rule_set_id


def promote_rules(workspace: Workspace, rule_set_id: str, reason: str) -> None:
    live = record_live_rules(workspace, panel := open_panel(workspace), to_run=False)
    rule_set = live if rule_set_id == live.rule_set_id else stored_rules(workspace, rule_set_id)
    _choose(workspace, panel, rule_set, reason, is_rollback=False)


def _choose(workspace: Workspace, panel: Panel, rule_set: RuleSet, reason: str, *, is_rollback: bool) -> None:
    if usable(rule_set, panel).rule_set_id != rule_set.rule_set_id:
        raise InputError(
            f"{rule_set.rule_set_id} was fitted to other questions or models: restore those, or retrain."
        )
    with transaction(workspace) as db:
        rule_sets.make_live(db, rule_set, reason, chosen=True, is_rollback=is_rollback)
