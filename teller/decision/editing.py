"""A rule set as a short TOML file that people can edit, and back."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import tomlkit
from pydantic import Field, ValidationError

from teller.decision import layer
from teller.decision.calibration import at_base_rate, platt
from teller.decision.examples import Example, false_flags
from teller.decision.fitting import can_learn_from
from teller.decision.panel import Panel
from teller.decision.plain import UNCALIBRATED, stance_questions
from teller.decision.rules import Dnf, Rule, RuleSet, Step, Thresholds
from teller.errors import InputError
from teller.items import Setting
from teller.section import Section, describe

_MOST_RULES = 100
_HEAD = """\
# Rule set {rule_set_id}. Edit it, then `teller rules import` it.
# A rule argues for its label when all its conditions hold. A negative weight means NOT.
# `teller questions list` shows the predicates. Risk is calibrated again on import.
"""


class _RuleFile(Section):
    format: Literal[1]
    based_on: str | None = None
    thresholds: dict[str, float] = Field(default_factory=dict)
    evidence: list[Rule] = Field(min_length=1, max_length=_MOST_RULES)
    triage: list[Rule] = Field(min_length=1, max_length=_MOST_RULES)


def rule_file(rule_set: RuleSet) -> str:
    limits = rule_set.thresholds.model_dump(exclude={"supports_question", "contradicts_question"})
    parts = [
        _HEAD.format(rule_set_id=rule_set.rule_set_id)
        + tomlkit.dumps({"format": 1, "based_on": rule_set.rule_set_id, "thresholds": limits})
    ]
    for setting in ("evidence", "triage"):
        dnf = rule_set.dnf(setting)
        for rule in dnf.rules:
            conditions = ", ".join(f"{name} = {weight}" for name, weight in rule.conditions.items())
            parts.append(
                f"# {' '.join(dnf.sentence(rule).split())}\n[[{setting}]]\n"
                f'label = "{rule.label}"\nweight = {rule.weight}\nconditions = {{ {conditions} }}\n'
            )
    return "\n".join(parts)


def edited_rules(
    written: dict[str, Any],
    base: RuleSet,
    panel: Panel,
    examples: Sequence[Example],
    base_rate: float,
    provenance: str,
) -> RuleSet:
    """A DNF that is as in `base` is kept whole. Raises `InputError`, whose message is the mistake alone."""
    try:
        file = _RuleFile.model_validate(written)
        evidence = _dnf("evidence", tuple(file.evidence), base.evidence, panel, examples, base_rate)
        triage = _dnf("triage", tuple(file.triage), base.triage, panel, examples, base_rate)
        thresholds = Thresholds.model_validate(base.thresholds.model_dump() | file.thresholds)
        return RuleSet(provenance=provenance, evidence=evidence, triage=triage, thresholds=thresholds)
    except ValidationError as error:
        raise InputError(describe(error)) from error


def _dnf(
    setting: Setting,
    rules: tuple[Rule, ...],
    base: Dnf,
    panel: Panel,
    examples: Sequence[Example],
    base_rate: float,
) -> Dnf:
    if {rule.model_dump_json() for rule in rules} == {rule.model_dump_json() for rule in base.rules}:
        return base
    allowed = [name for name, each in panel.predicates.items() if each.setting == setting]
    used = [name for rule in rules for name in rule.conditions]
    if stray := [name for name in used if name not in allowed]:
        raise InputError(f"{setting} rules cannot use {stray[0]}; they may use {', '.join(allowed)}")
    if len({rule.rule_id for rule in rules}) < len(rules):
        raise InputError(f"two {setting} rules have the same logic: keep one")
    names = tuple(
        dict.fromkeys([*(stance_questions(panel.questions) if setting == "evidence" else ()), *used])
    )
    known = [each for each in examples if (each.documents if setting == "evidence" else not each.silent)]
    calibrated = can_learn_from(known)
    predicates = {
        name: base.predicates.get(name, panel.predicate(name)).model_copy(
            update={"version": panel.versions[name] if calibrated else None}
        )
        for name in names
    }
    dnf = Dnf(predicates=predicates, rules=rules, steps=(Step(questions=names, calibration=UNCALIBRATED),))
    if not calibrated:
        return dnf
    margins, false = np.array([layer.read(dnf, each.atoms).margin for each in known]), false_flags(known)
    step = Step(questions=names, calibration=platt(margins, false, at_base_rate(false, base_rate)))
    return dnf.model_copy(update={"steps": (step,)})
