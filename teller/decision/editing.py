"""A rule set as a short TOML file that people can edit, and back."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import tomlkit
from pydantic import Field, ValidationError

from teller.decision.calibration import calibrated
from teller.decision.examples import Example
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
_OF_CUTS = """\
# Cuts give the status, and weights only the risk. A condition holds from its cut upwards, or for a NOT
# downwards. With no cut it is 0. A rule gives a status if its own risk is within the thresholds.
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
        + _OF_CUTS * rule_set.evidence.is_exact
        + tomlkit.dumps({"format": 1, "based_on": rule_set.rule_set_id, "thresholds": limits})
    ]
    for setting in ("evidence", "triage"):
        dnf = rule_set.dnf(setting)
        for rule in dnf.rules:
            parts.append(
                f"# {' '.join(dnf.sentence(rule).split())}\n[[{setting}]]\n"
                f'label = "{rule.label}"\nweight = {rule.weight}\nconditions = {_inline(rule.conditions)}\n'
                + ("" if rule.cuts is None else f"cuts = {_inline(rule.cuts)}\n")
                + ("" if rule.risk is None else f"risk = {rule.risk}\n")
            )
    return "\n".join(parts)


def _inline(numbers: Mapping[str, float]) -> str:
    return f"{{ {', '.join(f'{name} = {number}' for name, number in numbers.items())} }}"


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
        _refuse_idle_cuts(file.evidence, base.evidence, panel)
        rules = _with_own_cuts(
            file.evidence, panel, base.evidence.is_exact and file.based_on == base.rule_set_id
        )
        evidence = _dnf("evidence", rules, base.evidence, panel, examples, base_rate)
        triage = _dnf("triage", tuple(file.triage), base.triage, panel, examples, base_rate)
        thresholds = Thresholds.model_validate(base.thresholds.model_dump() | file.thresholds)
        return RuleSet(provenance=provenance, evidence=evidence, triage=triage, thresholds=thresholds)
    except ValidationError as error:
        # People count a file's rules from one.
        counted = re.sub(
            r"\b(evidence|triage)\.(\d+)", lambda at: f"{at[1]} rule {int(at[2]) + 1}", describe(error)
        )
        raise InputError(re.sub(r"(?<=rule \d)\.|(?<=rule \d\d)\.", ", ", counted)) from error


def _refuse_idle_cuts(rules: Sequence[Rule], base: Dnf, panel: Panel) -> None:
    """A cut with no condition does nothing. That is meant only if its condition has just been deleted."""
    exported = {(rule.label, *each) for rule in base.rules for each in (rule.cuts or {}).items()}
    for number, rule in enumerate(rules, start=1):
        for name, cut in (rule.cuts or {}).items():
            if (
                name in panel.predicates.keys() - rule.conditions.keys()
                and (rule.label, name, cut) not in exported
            ):
                raise InputError(
                    f"evidence rule {number} has a cut for {name}, but no such condition: add {name} = 0.1 "
                    "to its conditions (or -0.1 for NOT), or delete the cut"
                )


def _with_own_cuts(rules: Sequence[Rule], panel: Panel, is_exact: bool) -> tuple[Rule, ...]:
    """A cut goes when its condition is deleted. A file with no cuts at all is an earlier release's."""
    if not (is_exact or any(rule.cuts is not None for rule in rules)):
        return tuple(rules)
    if unknown := [name for rule in rules for name in rule.cuts or () if name not in panel.predicates]:
        raise InputError(f"there is a cut for {unknown[0]}, which is no predicate")
    return tuple(
        rule.model_copy(update={"cuts": {n: c for n, c in (rule.cuts or {}).items() if n in rule.conditions}})
        for rule in rules
    )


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
    is_calibrated = can_learn_from(known)
    predicates = {
        name: base.predicates.get(name, panel.predicate(name)).model_copy(
            update={"version": panel.versions[name] if is_calibrated else None}
        )
        for name in names
    }
    dnf = Dnf(predicates=predicates, rules=rules, steps=(Step(questions=names, calibration=UNCALIBRATED),))
    return calibrated(dnf, known, base_rate) if is_calibrated else dnf
