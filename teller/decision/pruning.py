"""Algorithm 2 of the TELLER paper, against one total budget rather than one for each weight."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from teller.decision.training import Guidance, LayerWeights, Sample, descend, without_dead_rules

MOST_RULES = 8
MOST_CONDITIONS = 4
# Each cut is tried on every item, and more than this many tell it no better.
_JUDGED_ON = 3000

Cut = tuple[int | slice, int | slice]


def prune(
    weights: LayerWeights, sample: Sample, budget: float, guidance: Guidance, most: int = MOST_RULES
) -> LayerWeights:
    """Drops rules and conditions while AUC and accuracy each stay within `budget` of the whole layer's.

    Rules are for reading, so the limits on their number and length hold even where they cost more.
    """
    judged = sample.at_most(_JUDGED_ON)
    whole = np.array(weights.separation(judged))
    # The budget is let out slowly, or the first trifling weights would use it all.
    for share in (0.25, 0.5, 1.0):
        floor = whole - share * budget
        weights = _sweep(weights, judged, floor, guidance)
        for start in (_without_twins(weights), weights):
            (tuned,) = descend([start], sample, guidance)
            if _reaches(tuned, judged, floor):
                weights = tuned
                break
    short = _within_limits(_without_twins(weights), judged, guidance, most)
    (tuned,) = descend([short], sample, guidance)
    best = max(short, tuned, key=lambda each: sum(each.separation(judged)))
    floor = np.minimum(whole - budget, best.separation(judged))
    return _with_offsets(_without_twins(_sweep(best, judged, floor, guidance)), judged)


def _with_offsets(weights: LayerWeights, sample: Sample) -> LayerWeights:
    """A cut shifts a label's gate, so how common each label is must be fitted again."""
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    outputs, rows = weights.outputs(sample), np.arange(len(sample.labels))

    def loss(fitted: np.ndarray) -> float:
        odds = log_softmax(np.exp(fitted[0]) * (outputs + fitted[1:]), axis=1)
        return float(-odds[rows, sample.labels].mean())

    bounds = [(-3, 5), *[(-2, 2)] * len(weights.offsets)]
    return replace(weights, offsets=minimize(loss, np.append(1.0, weights.offsets), bounds=bounds).x[1:])


def _reaches(weights: LayerWeights, sample: Sample, floor: np.ndarray) -> bool:
    return bool((np.array(weights.separation(sample)) >= floor).all())


def _sweep(weights: LayerWeights, sample: Sample, floor: np.ndarray, guidance: Guidance) -> LayerWeights:
    while True:
        before = weights
        for cut in _cuts(before):
            smaller = _cut(weights, cut, guidance)
            if smaller and _reaches(smaller, sample, floor):
                weights = smaller
        if weights is before:
            return weights
        weights = without_dead_rules(weights)


def _within_limits(weights: LayerWeights, sample: Sample, guidance: Guidance, most: int) -> LayerWeights:
    """Makes the least costly cut, again and again, among the rules that are too many or too long."""
    while True:
        lengths = np.count_nonzero(weights.conditions, axis=1)
        longest = int(lengths.argmax())
        cuts: Iterable[Cut] = ()
        if len(lengths) > most:
            cuts = ((rule, slice(None)) for rule in range(len(lengths)))
        elif lengths[longest] > MOST_CONDITIONS:
            cuts = ((longest, predicate) for predicate in range(weights.conditions.shape[1]))
        if not (smaller := [each for cut in cuts if (each := _cut(weights, cut, guidance))]):
            return weights
        weights = without_dead_rules(max(smaller, key=lambda each: sum(each.separation(sample))))


def _cut(weights: LayerWeights, cut: Cut, guidance: Guidance) -> LayerWeights | None:
    """None when there is nothing to cut, or when it would leave no rule, or lose what must be kept."""
    if not weights.conditions[cut].any():
        return None
    conditions = weights.conditions.copy()
    conditions[cut] = 0
    if not (conditions.any() and np.all(conditions[:, guidance.pinned].any(axis=0))):
        return None
    smaller = replace(weights, conditions=conditions, rules=weights.rules * conditions.any(axis=1))
    return smaller if conditions[guidance.anchored(smaller)].all() else None


def _cuts(weights: LayerWeights) -> Iterator[Cut]:
    """Whole rules, then whole predicates (each saves a question), then single conditions; weakest first."""
    effect = np.abs(weights.conditions) * weights.rules.sum(axis=0)[:, None]
    yield from ((rule, slice(None)) for rule in effect.sum(axis=1).argsort())
    yield from ((slice(None), predicate) for predicate in effect.sum(axis=0).argsort())
    yield from zip(*np.unravel_index(effect.argsort(axis=None), effect.shape), strict=True)


def _without_twins(weights: LayerWeights) -> LayerWeights:
    """Rules with the same logic become one, at their mean weights, so that each has one identity."""
    logic = np.hstack([np.sign(weights.conditions), np.sign(weights.rules.T)])
    _, twins = np.unique(logic, axis=0, return_inverse=True)
    members = np.arange(twins.max() + 1)[:, None] == twins
    share = members * weights.rules.sum(axis=0)
    conditions = share @ weights.conditions / share.sum(axis=1, keepdims=True)
    return replace(weights, conditions=conditions, rules=weights.rules @ members.T)
