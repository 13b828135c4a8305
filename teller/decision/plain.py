"""Written rules, for questions or models that no trained rules were fitted to."""

from collections.abc import Mapping

from teller.cognition.questions import Question
from teller.decision.rules import LABELS, Calibration, Dnf, Predicate, Rule, RuleSet, Step, Thresholds

_UNCALIBRATED = Calibration(slope=1.5, intercept=0.0)


def stance_questions(questions: Mapping[str, Question]) -> tuple[str, str]:
    """The names of the supporting and the contradicting question."""
    names = {question.stance: name for name, question in questions.items()}
    return names["supports"], names["contradicts"]


def predicate(question: Question, version: str | None = None) -> Predicate:
    return Predicate(
        version=version, yes=question.yes, no=question.no, strongest=question.passages == "strongest"
    )


def usable(rule_set: RuleSet, questions: Mapping[str, Question], versions: Mapping[str, str]) -> RuleSet:
    """`rule_set`, with written rules in place of each DNF that was fitted to other questions or models."""
    changes: dict[str, object] = {}
    if not _fits(rule_set.evidence, versions):
        changes |= {"evidence": _evidence_rules(questions), "thresholds": _thresholds(questions)}
    if not _fits(rule_set.triage, versions):
        changes["triage"] = _triage_rules(questions)
    if not changes:
        return rule_set
    replaced = " and ".join(setting for setting in ("evidence", "triage") if setting in changes)
    provenance = (
        f"Written {replaced} rules, standing in for {rule_set.rule_set_id}: its questions or models changed."
    )
    kept = {name: getattr(rule_set, name) for name in RuleSet.model_fields}
    return RuleSet.model_validate(kept | changes | {"provenance": provenance})


def _fits(dnf: Dnf, versions: Mapping[str, str]) -> bool:
    return all(each.version and each.version == versions.get(name) for name, each in dnf.predicates.items())


def _evidence_rules(questions: Mapping[str, Question]) -> Dnf:
    """A passage takes a side, and a second question agrees."""
    supports, contradicts = stance_questions(questions)
    second = [
        name
        for name, each in questions.items()
        if (each.setting, each.points_to, each.passages) == ("evidence", "true", "together")
    ][:1]
    rules = (
        Rule(label="true", weight=1.5, conditions={supports: 1.5} | dict.fromkeys(second, 1.5)),
        Rule(label="false", weight=1.5, conditions={contradicts: 1.5} | dict.fromkeys(second, -1.5)),
    )
    return _dnf(questions, rules, [[supports, contradicts], second])


def _triage_rules(questions: Mapping[str, Question]) -> Dnf:
    """Each question argues alone, for one label when it is answered yes and for the other when no."""
    names = [name for name, each in questions.items() if each.setting == "triage" and each.points_to]
    rules = tuple(
        Rule(label=label, weight=0.3, conditions={name: 1.0 if questions[name].points_to == label else -1.0})
        for label in LABELS
        for name in names
    )
    return _dnf(questions, rules, [names])


def _dnf(questions: Mapping[str, Question], rules: tuple[Rule, ...], steps: list[list[str]]) -> Dnf:
    return Dnf(
        predicates={name: predicate(questions[name]) for step in steps for name in step},
        rules=rules,
        steps=tuple(Step(questions=tuple(step), calibration=_UNCALIBRATED) for step in steps if step),
    )


def _thresholds(questions: Mapping[str, Question]) -> Thresholds:
    supports, contradicts = stance_questions(questions)
    return Thresholds(
        supports_question=supports,
        contradicts_question=contradicts,
        supports=0.6,
        contradicts=0.8,
        disputes=0.9,
        supported_up_to=0.2,
        contradicted_from=0.85,
    )
