"""From labelled atoms to a rule set: train, prune, set the thresholds, then calibrate it as served."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from teller.cognition.questions import Question
from teller.decision import layer
from teller.decision.examples import Example
from teller.decision.layer import Array
from teller.decision.metrics import separation
from teller.decision.plain import predicate, stance_questions
from teller.decision.pruning import prune
from teller.decision.rules import ATOM_LIMIT, LABELS, Calibration, Dnf, Predicate, Rule, RuleSet, Step
from teller.decision.settings import TrainingSettings
from teller.decision.thresholds import fit_thresholds
from teller.decision.training import Sample, Weights, train
from teller.decision.verdicts import decide, replay
from teller.items import Setting

_LEANINGS = {"false": 1.0, "true": -1.0, None: 0.0}
# A step's calibration is for the claims that stop there. The others steady it when those are few.
_PASSING_WEIGHT = 0.05
_FEWEST_OF_EACH = 2


@dataclass(frozen=True)
class Fitter:
    questions: Mapping[str, Question]
    versions: Mapping[str, str]
    settings: TrainingSettings

    def rule_set(
        self, examples: Sequence[Example], provenance: str, fallback: RuleSet | None = None
    ) -> RuleSet:
        """The evidence rules of `fallback` are kept when too few examples have evidence."""
        evidenced = [example for example in examples if example.documents]
        triage = self._dnf("triage", [example for example in examples if not example.silent])
        if fallback and not can_learn_from(evidenced):
            return RuleSet(
                provenance=provenance,
                evidence=fallback.evidence,
                triage=triage,
                thresholds=fallback.thresholds,
            )
        evidence = self._dnf("evidence", evidenced)
        rule_set = RuleSet(
            provenance=provenance,
            evidence=evidence,
            triage=triage,
            thresholds=fit_thresholds(
                evidence, evidenced, stance_questions(self.questions), self.settings.precision
            ),
        )
        return _without_hasty_stops(rule_set, evidenced, self.settings.pruning_budget)

    def _dnf(self, setting: Setting, examples: Sequence[Example]) -> Dnf:
        predicates = self._predicates(setting, examples)
        training, validation, everything = (
            Sample(
                np.array([layer.summaries(predicates, each.atoms) for each in chosen]), false_flags(chosen)
            )
            for chosen in (
                [each for each in examples if not each.validation],
                [each for each in examples if each.validation],
                examples,
            )
        )
        leanings = np.array([_LEANINGS[self.questions[name].points_to] for name in predicates])
        whole = train(training, validation, leanings, self.settings.seed)
        weights = prune(whole, everything, self.settings.pruning_budget, self.settings.seed)
        rules = _rules(weights, list(predicates))
        calibration = _platt(weights.margins(everything), everything.false)
        plan = self._plan(setting, rules)
        return Dnf(
            predicates={name: predicates[name] for step in plan for name in step},
            rules=rules,
            steps=tuple(Step(questions=step, calibration=calibration) for step in plan),
        )

    def _predicates(self, setting: Setting, examples: Sequence[Example]) -> dict[str, Predicate]:
        predicates = {}
        for name, question in self.questions.items():
            values = [
                a.value for each in examples for a in each.atoms if a.question == name and a.value is not None
            ]
            if question.setting != setting or not values:
                continue
            predicates[name] = predicate(question, self.versions[name])
            if setting == "triage":
                # With no evidence a small model answers nearly all alike, so "yes" is "more than usual".
                logits = np.arctanh(np.clip(values, -ATOM_LIMIT, ATOM_LIMIT))
                centring = {
                    "centre": _short(np.median(logits)),
                    "scale": _short(0.5 / max(logits.std(), 0.01)),
                }
                predicates[name] = predicates[name].model_copy(update=centring)
        return predicates

    def _plan(self, setting: Setting, rules: Sequence[Rule]) -> list[tuple[str, ...]]:
        """Stances first, since a status needs them; then one-prompt questions, the weightiest first."""
        effect: dict[str, float] = {}
        for rule in rules:
            for name, weight in rule.conditions.items():
                effect[name] = effect.get(name, 0.0) + abs(weight) * rule.weight
        if setting == "triage":
            return [tuple(effect)]
        stances = stance_questions(self.questions)
        rest = sorted(
            effect.keys() - set(stances),
            key=lambda n: (self.questions[n].passages != "together", -effect[n], n),
        )
        return [stances, *((name,) for name in rest)]


def can_learn_from(examples: Sequence[Example]) -> bool:
    """Both labels occur a few times in training and in validation."""
    counts = Counter((example.label, example.validation) for example in examples)
    return all(
        counts[label, validation] >= _FEWEST_OF_EACH for label in LABELS for validation in (False, True)
    )


def false_flags(examples: Sequence[Example]) -> Array:
    return np.array([example.label == "false" for example in examples], dtype=np.float64)


def _rules(weights: Weights, names: Sequence[str]) -> tuple[Rule, ...]:
    rules = [
        Rule(
            label=LABELS[int(labels.argmax())],
            weight=_short(labels.max()),
            conditions={names[i]: _short(row[i]) for i in np.argsort(-abs(row)) if row[i]},
        )
        for row, labels in zip(weights.conditions, weights.rules.T, strict=True)
    ]
    return tuple(sorted(rules, key=lambda rule: (rule.label, -rule.weight)))


def _without_hasty_stops(rule_set: RuleSet, examples: Sequence[Example], budget: float) -> RuleSet:
    """Stopping early never changes a status, but can blunt the risk. So the first step may have to grow."""
    false = false_flags(examples)
    whole, _ = separation(
        np.array([decide(rule_set, each.item, each.atoms).risk for each in examples]), false
    )
    while True:
        served = _calibrated_as_served(rule_set, examples)
        auc, _ = separation(
            np.array([replay(served, each.item, each.atoms).risk for each in examples]), false
        )
        first, *rest = rule_set.evidence.steps
        if auc >= whole - budget or not rest:
            return served
        joined = Step(questions=first.questions + rest[0].questions, calibration=first.calibration)
        rule_set = _with_steps(rule_set, [joined, *rest[1:]])


def _with_steps(rule_set: RuleSet, steps: Sequence[Step]) -> RuleSet:
    evidence = rule_set.evidence.model_copy(update={"steps": tuple(steps)})
    return rule_set.model_copy(update={"evidence": evidence})


def _calibrated_as_served(rule_set: RuleSet, examples: Sequence[Example]) -> RuleSet:
    """The last step keeps its calibration: the thresholds and the bounds are stated in it."""
    stops = np.array([replay(rule_set, each.item, each.atoms).steps for each in examples])
    steps = list(rule_set.evidence.steps)
    for depth, step in enumerate(steps[:-1], start=1):
        margins = np.array(
            [decide(rule_set, each.item, each.atoms, depth).reading.margin for each in examples]
        )
        calibration = _platt(margins, false_flags(examples), np.where(stops == depth, 1.0, _PASSING_WEIGHT))
        steps[depth - 1] = Step(questions=step.questions, calibration=calibration)
    return _with_steps(rule_set, steps)


def _platt(margins: Array, false: Array, weights: Array | None = None) -> Calibration:
    from sklearn.linear_model import LogisticRegression

    spread = max(float(margins.std()), 1e-6)
    model = LogisticRegression(C=10).fit(margins[:, None] / spread, false, sample_weight=weights)
    slope = float(model.coef_[0, 0]) / spread
    if slope <= 0:
        # The margin says nothing here, so the risk is the share of false claims.
        share = float(np.average(false, weights=weights))
        return Calibration(slope=1e-3, intercept=_short(np.log(share / (1 - share))))
    return Calibration(slope=_short(slope), intercept=_short(model.intercept_[0]))


def _short(number: float | np.floating) -> float:
    """Four figures: the weights that people read are the weights that run."""
    return float(f"{number:.4g}")
