"""People's hold on the rules: editing them, steering the next training, and seeing a change beforehand."""

from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Literal

import tomlkit

from teller.decision.contest import broken_promises
from teller.decision.controls import check_names
from teller.decision.editing import edited_rules
from teller.decision.examples import Example
from teller.decision.rules import RuleSet
from teller.decision.screening import allows_screen, was_screened_out
from teller.decision.settings import TrainingSettings
from teller.decision.verdicts import replay
from teller.documents.decoding import decode
from teller.errors import InputError
from teller.files import write_text
from teller.pipeline.learning.retraining import starter_examples
from teller.pipeline.scoring.committing import score_claims
from teller.pipeline.scoring.planning import Request
from teller.pipeline.scoring.rules import open_panel, record_live_rules, stored_rules
from teller.section import read_toml
from teller.warehouse import rule_sets
from teller.warehouse.connection import Reader, transaction
from teller.warehouse.labels import labelled_examples, scored_examples
from teller.warehouse.verdicts import recent_with_evidence
from teller.workspace import CONFIG_FILE, Workspace

Control = Literal["pin", "forbid", "true", "false", "free"]

_PREVIEWED = 300


@dataclass(frozen=True)
class Preview:
    compared: int
    flips: list[dict[str, str]]
    lacking: list[str]
    """Claims that were left out, since they lack an atom that the rule set needs."""


def import_rules(workspace: Workspace, path: Path) -> tuple[RuleSet, list[str]]:
    """Records the rule set without making it live. Returns it, and the promises that it breaks."""
    written, panel = read_toml(path), open_panel(workspace)
    live = record_live_rules(workspace, panel, to_run=False)
    starter = starter_examples(panel)
    with transaction(workspace) as db:
        named = rule_sets.find_rule_set(db, str(written.get("based_on")))
        examples = [*starter, *labelled_examples(db, panel.versions)]
    provenance = f"Imported from {path.name} on {workspace.today()}."
    try:
        rule_set = edited_rules(
            written, named or live, panel, examples, workspace.config.training.base_rate, provenance
        )
    except InputError as error:
        raise InputError(f"Mend {path}: {error}.") from error
    with transaction(workspace) as db:
        rule_sets.store_rule_set(db, rule_set, workspace.config.training.base_rate)
    return rule_set, broken_promises(rule_set, [each for each in starter if each.documents])


def set_control(workspace: Workspace, name: str, control: Control) -> None:
    """Written to teller.toml, which is how it outlasts every retraining."""
    path, now = workspace.home / CONFIG_FILE, workspace.config.training
    pin, forbid = (
        [each for each in listed if each != name or control in ("true", "false")] + [name] * (control == word)
        for word, listed in (("pin", now.pin), ("forbid", now.forbid))
    )
    signs = {each: label for each, label in now.signs.items() if each != name or control != "free"}
    if control == "true" or control == "false":
        signs[name] = control
    check_names(open_panel(workspace), TrainingSettings(pin=pin, forbid=forbid, signs=signs))
    settings = tomlkit.parse(decode(path.read_bytes()))
    inline = tomlkit.inline_table()
    inline.update(signs)
    settings.setdefault("training", {}).update(pin=pin, forbid=forbid, signs=inline)
    write_text(path, settings.as_string())


def preview_rules(workspace: Workspace, rule_set_id: str) -> Preview:
    """Asks the models whatever the recent claims lack for it. No verdict changes."""
    rule_set = stored_rules(workspace, rule_set_id)
    record_live_rules(workspace, open_panel(workspace), to_run=False)
    with transaction(workspace) as db:
        lacking = known_preview(db, workspace, rule_set).lacking
    if lacking:
        score_claims(workspace, Request(lacking, every_atom=True))
    with transaction(workspace) as db:
        return known_preview(db, workspace, rule_set)


def known_preview(db: Reader, workspace: Workspace, rule_set: RuleSet) -> Preview:
    """From the atoms that are stored, with no model."""
    since = workspace.now() - timedelta(days=workspace.config.scoring.recheck_days)
    # Only evidence rules give a status, so only claims with evidence can flip.
    recent = {row["claim_id"]: row for row in recent_with_evidence(db, since, _PREVIEWED)}
    live = rule_sets.find_rule_set(db, next(iter(rule_sets.live_before(db)), None))
    other = live if live and live.rule_set_id != rule_set.rule_set_id else None
    flips, lacking = [], []
    for example in scored_examples(db, dict.fromkeys(recent, "true"), open_panel(workspace).versions):
        row = recent[example.example_id]
        if _lacks(example, rule_set):
            lacking.append(example.example_id)
        # A verdict that the live rules have yet to change in the same way is not this set's doing.
        elif (status := _status(example, rule_set)) != row["status"] and not (
            other and not _lacks(example, other) and _status(example, other) == status
        ):
            flips.append(row | {"becomes": status})
    return Preview(len(recent) - len(lacking), flips, lacking)


def _status(example: Example, rule_set: RuleSet) -> str:
    return replay(rule_set, example.item, example.atoms).status


def _lacks(example: Example, rule_set: RuleSet) -> bool:
    """Whether its status under these rules could turn on an answer that is not stored."""
    if not example.atoms:
        return True
    if was_screened_out(example.atoms) and allows_screen(rule_set):
        return False
    read = [atom for atom in example.atoms if atom.question in rule_set.evidence.predicates]
    is_partial = any(atom.state == "not_asked" for atom in read)
    return is_partial and not replay(rule_set, example.item, example.atoms).final
