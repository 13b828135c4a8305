"""Written rules, for questions or models that no trained rules were fitted to."""

import re
from collections.abc import Collection, Mapping, Sequence

from teller.cognition.questions import CORRECTION_SUPPORTED, Question
from teller.decision.panel import Panel
from teller.decision.rules import (
    LABELS,
    NOMINAL_WEIGHT,
    Calibration,
    Dnf,
    Need,
    Rule,
    RuleSet,
    Step,
    Thresholds,
)
from teller.decision.witnesses import CERTAIN, CONFIRMED, RELEVANT_ENOUGH_TO_ACCUSE, SURE
from teller.evidence.measures import CONFLICT_PLAIN, LOOSE, OF_THE_CONFLICT, SERIES_AGREES, SERIES_DIFFERS

UNCALIBRATED = Calibration(slope=1.5, intercept=0.0)
# They have no say where no fact-check or series matches, since their predicates then have no atoms.
FACT_CHECK_RULES = (
    Rule(label="false", weight=2.0, conditions={"rated_false": 2.0}),
    Rule(label="true", weight=2.0, conditions={"rated_true": 2.0}),
)
SERIES_RULES = (
    Rule(label="false", weight=2.0, conditions={SERIES_DIFFERS: 2.0}),
    Rule(label="true", weight=2.0, conditions={SERIES_AGREES: 2.0}),
)
WRITTEN_RULES = FACT_CHECK_RULES + SERIES_RULES
_WRITTEN_TRIAGE_QUESTIONS = 4
# A passage's stance stands unless the reader is clearly of the other mind.
_READER_BELIEVES, _READER_UNSURE, _READER_DOUBTS = Need(True, -0.5), Need(False, 0.5), Need(False, 0.25)
_SUPPORTS = 0.6


def stance_questions(questions: Mapping[str, Question]) -> tuple[str, str]:
    """The names of the supporting and the contradicting question."""
    names = {question.stance: name for name, question in questions.items()}
    return names["supports"], names["contradicts"]


def second_opinion(panel: Panel) -> list[str]:
    """The first question that asks whether the passages together bear the claim out, if there is one."""
    return [
        name
        for name, each in panel.questions.items()
        if (each.setting, each.points_to, each.passages) == ("evidence", "true", "together")
    ][:1]


def accusations(panel: Panel) -> list[dict[str, Need]]:
    """The three ways in which a passage names a conflict. The looser the conflict, the surer the model."""
    supports, contradicts = stance_questions(panel.questions)
    relevant = {"passage_relevant": Need(True, round(2 * RELEVANT_ENOUGH_TO_ACCUSE - 1, 2))}
    unbacked = {supports: Need(False, 0)}
    unsure, doubted = (
        dict.fromkeys(second_opinion(panel), each) for each in (_READER_UNSURE, _READER_DOUBTS)
    )
    return [
        {contradicts: Need(True, 0), CORRECTION_SUPPORTED: Need(True, CONFIRMED)} | unbacked | unsure,
        {contradicts: Need(True, SURE), CONFLICT_PLAIN: Need(True, (1 + LOOSE) / 2)} | relevant | doubted,
        {contradicts: Need(True, CERTAIN), CONFLICT_PLAIN: Need(True, 0)} | relevant | unbacked | doubted,
    ]


def with_even_cuts(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    return tuple(rule.model_copy(update={"cuts": dict.fromkeys(rule.conditions, 0.0)}) for rule in rules)


def usable(rule_set: RuleSet, panel: Panel) -> RuleSet:
    """`rule_set`, with written rules in place of each DNF that was fitted to other questions or models."""
    changes: dict[str, object] = {}
    if not _fits(rule_set.evidence, panel):
        evidence = _evidence_rules(panel, rule_set.evidence.is_exact)
        changes |= {"evidence": evidence, "thresholds": _thresholds(panel.questions)}
    if not _fits(rule_set.triage, panel):
        changes["triage"] = _triage_rules(panel)
    if not changes:
        return rule_set
    replaced = " and ".join(setting for setting in ("evidence", "triage") if setting in changes)
    provenance = (
        f"Written {replaced} rules, standing in for {rule_set.rule_set_id}: its questions or models changed."
    )
    kept = {name: getattr(rule_set, name) for name in RuleSet.model_fields}
    return RuleSet.model_validate(kept | changes | {"provenance": provenance})


def with_series_rules(rule_set: RuleSet, panel: Panel, forbidden: Collection[str] = ()) -> RuleSet:
    """With the written rules for series added, which change nothing for a claim that has no calculation."""
    dnf = rule_set.evidence
    names = [name for rule in SERIES_RULES for name in rule.conditions]
    if set(names) & {*dnf.predicates, *forbidden}:
        return rule_set
    version = {} if dnf.calibrated else {"version": None}
    first = dnf.steps[0].model_copy(update={"questions": (*dnf.steps[0].questions, *names)})
    evidence = Dnf(
        predicates=dnf.predicates
        | {name: panel.predicate(name).model_copy(update=version) for name in names},
        rules=dnf.rules + (with_even_cuts(SERIES_RULES) if dnf.is_exact else SERIES_RULES),
        steps=(first, *dnf.steps[1:]),
    )
    provenance = (
        f"{rule_set.rule_set_id}, with the two written rules for statistics, which the desk now holds."
    )
    return RuleSet(
        provenance=provenance, evidence=evidence, triage=rule_set.triage, thresholds=rule_set.thresholds
    )


def stands_in_for(rule_set: RuleSet) -> str | None:
    """The id of the rule set that `usable` made this one from, if it did."""
    found = re.match(r"Written [a-z ]+ rules, standing in for (\S+):", rule_set.provenance)
    return found[1] if found else None


def _fits(dnf: Dnf, panel: Panel) -> bool:
    """Written rules have no versions, and fit any model."""
    versions = panel.versions
    return all(
        name in versions and each.version in (None, versions[name]) for name, each in dnf.predicates.items()
    )


def _evidence_rules(panel: Panel, is_exact: bool) -> Dnf:
    """A passage takes a side, and a second question agrees."""
    supports, contradicts = stance_questions(panel.questions)
    second = second_opinion(panel)
    rules = (
        Rule(label="true", weight=1.5, conditions={supports: 1.5} | dict.fromkeys(second, 1.5)),
        Rule(label="false", weight=1.5, conditions={contradicts: 1.5} | dict.fromkeys(second, -1.5)),
    )
    first = [supports, contradicts, *(name for rule in WRITTEN_RULES for name in rule.conditions)]
    if not is_exact:
        return _dnf(panel, rules + WRITTEN_RULES, [first, second])
    backing, opposing = rules
    exact = [
        _with_cuts(backing, {supports: Need(True, _SUPPORTS)} | dict.fromkeys(second, _READER_BELIEVES)),
        # The gate adds up the rules for false, so the first carries the weight for all three.
        *(
            _with_cuts(opposing.model_copy(update={"weight": NOMINAL_WEIGHT} if n else {}), way)
            for n, way in enumerate(accusations(panel))
        ),
    ]
    later = [*second, CORRECTION_SUPPORTED]
    return _dnf(panel, (*exact, *with_even_cuts(WRITTEN_RULES)), [[*first, *OF_THE_CONFLICT], later])


def _with_cuts(rule: Rule, needs: Mapping[str, Need]) -> Rule:
    added = {name: NOMINAL_WEIGHT * (2 * need.is_yes - 1) for name, need in needs.items()}
    conditions = {name: rule.conditions.get(name, weight) for name, weight in added.items()}
    return rule.model_copy(update={"conditions": conditions, "cuts": {n: e.cut for n, e in needs.items()}})


def _triage_rules(panel: Panel) -> Dnf:
    """Each question argues alone, for one label when it is answered yes and for the other when no."""
    questions = panel.questions
    names = [name for name, each in questions.items() if each.setting == "triage" and each.points_to]
    names = names[:_WRITTEN_TRIAGE_QUESTIONS]
    rules = tuple(
        Rule(label=label, weight=0.3, conditions={name: 1.0 if questions[name].points_to == label else -1.0})
        for label in LABELS
        for name in names
    )
    return _dnf(panel, rules, [names])


def _dnf(panel: Panel, rules: tuple[Rule, ...], steps: list[list[str]]) -> Dnf:
    return Dnf(
        predicates={
            name: panel.predicate(name).model_copy(update={"version": None})
            for step in steps
            for name in step
        },
        rules=rules,
        steps=tuple(Step(questions=tuple(step), calibration=UNCALIBRATED) for step in steps if step),
    )


def _thresholds(questions: Mapping[str, Question]) -> Thresholds:
    supports, contradicts = stance_questions(questions)
    return Thresholds(
        supports_question=supports,
        contradicts_question=contradicts,
        supports=_SUPPORTS,
        contradicts=0.8,
        disputes=0.9,
        supported_up_to=0.2,
        contradicted_from=0.85,
    )
