"""From the layer's margin to a probability, at each point where asking may stop."""

from collections.abc import Sequence

import numpy as np

from teller.decision.examples import Example, false_flags
from teller.decision.layer import Array, read
from teller.decision.metrics import separation
from teller.decision.rules import Calibration, Dnf, RuleSet, Step
from teller.decision.verdicts import decide, replay

# A step's calibration is for the claims that stop there. The others steady it when those are few.
_PASSING_WEIGHT = 0.05


def short(number: float | np.floating) -> float:
    """Four figures: the weights that people read are the weights that run."""
    return float(f"{number:.4g}")


def at_base_rate(false: Array, base_rate: float) -> Array:
    """A weight for each example, such that false ones are that share of the whole."""
    share = min(max(float(false.mean()), 1e-6), 1 - 1e-6)
    return np.where(false == 1, base_rate / share, (1 - base_rate) / (1 - share))


def platt(margins: Array, false: Array, weights: Array) -> Calibration:
    from sklearn.linear_model import LogisticRegression

    spread = max(float(margins.std()), 1e-6)
    model = LogisticRegression(C=10).fit(margins[:, None] / spread, false, sample_weight=weights)
    slope = float(model.coef_[0, 0]) / spread
    if slope <= 0:
        # The margin says nothing here, so the risk is the share of false claims.
        share = float(np.average(false, weights=weights))
        return Calibration(slope=1e-3, intercept=short(np.log(share / (1 - share))))
    return Calibration(slope=short(slope), intercept=short(model.intercept_[0]))


def calibrated(dnf: Dnf, examples: Sequence[Example], base_rate: float) -> Dnf:
    """With each step calibrated as for a claim that has all its answers."""
    margins, false = np.array([read(dnf, each.atoms).margin for each in examples]), false_flags(examples)
    calibration = platt(margins, false, at_base_rate(false, base_rate))
    steps = tuple(Step(questions=step.questions, calibration=calibration) for step in dnf.steps)
    return dnf.model_copy(update={"steps": steps})


def without_hasty_stops(
    rule_set: RuleSet, examples: Sequence[Example], budget: float, base_rate: float
) -> RuleSet:
    """Stopping early never changes a status, but can blunt the risk. So the first step may have to grow."""
    false = false_flags(examples)
    whole, _ = separation(
        np.array([decide(rule_set, each.item, each.atoms).risk for each in examples]), false
    )
    while True:
        served = _calibrated_as_served(rule_set, examples, at_base_rate(false, base_rate))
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


def _calibrated_as_served(rule_set: RuleSet, examples: Sequence[Example], weights: Array) -> RuleSet:
    """The last step keeps its calibration: the thresholds and the bounds are stated in it."""
    stops = np.array([replay(rule_set, each.item, each.atoms).steps for each in examples])
    steps = list(rule_set.evidence.steps)
    for depth, step in enumerate(steps[:-1], start=1):
        margins = np.array(
            [decide(rule_set, each.item, each.atoms, depth).reading.margin for each in examples]
        )
        stopping = weights * np.where(stops == depth, 1.0, _PASSING_WEIGHT)
        steps[depth - 1] = Step(
            questions=step.questions, calibration=platt(margins, false_flags(examples), stopping)
        )
    return _with_steps(rule_set, steps)
