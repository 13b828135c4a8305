"""Algorithm 2 of the TELLER paper, against one total budget rather than one for each weight."""

from collections.abc import Iterator

import numpy as np

from teller.decision.training import Sample, Weights, descend


def prune(weights: Weights, sample: Sample, budget: float, seed: int) -> Weights:
    """Drops rules and conditions while AUC and accuracy each stay within `budget` of the whole layer's."""
    whole = np.array(weights.separation(sample))
    # The budget is let out slowly, or the first trifling weights would use it all.
    for share in (0.25, 0.5, 1.0, 1.0):
        floor = whole - share * budget
        weights = _sweep(weights, sample, floor)
        for start in (_without_twins(weights), weights):
            tuned = descend(start, sample, seed)
            if _reaches(tuned, sample, floor):
                weights = tuned
                break
    return _without_twins(_sweep(weights, sample, whole - budget))


def _reaches(weights: Weights, sample: Sample, floor: np.ndarray) -> bool:
    return bool(weights.rules.any() and (np.array(weights.separation(sample)) >= floor).all())


def _sweep(weights: Weights, sample: Sample, floor: np.ndarray) -> Weights:
    while True:
        before = weights
        for rules, predicates in _cuts(before):
            conditions = weights.conditions.copy()
            if not conditions[rules, predicates].any():
                continue
            conditions[rules, predicates] = 0
            smaller = Weights(conditions, weights.rules * conditions.any(axis=1))
            if _reaches(smaller, sample, floor):
                weights = smaller
        if weights is before:
            return weights
        kept = weights.rules.any(axis=0)
        weights = Weights(weights.conditions[kept], weights.rules[:, kept])


def _cuts(weights: Weights) -> Iterator[tuple[int | slice, int | slice]]:
    """Whole rules, then whole predicates (each saves a question), then single conditions; weakest first."""
    effect = np.abs(weights.conditions) * weights.rules.sum(axis=0)[:, None]
    yield from ((rule, slice(None)) for rule in effect.sum(axis=1).argsort())
    yield from ((slice(None), predicate) for predicate in effect.sum(axis=0).argsort())
    yield from zip(*np.unravel_index(effect.argsort(axis=None), effect.shape), strict=True)


def _without_twins(weights: Weights) -> Weights:
    """Rules with the same logic become one, at their mean weights, so that each has one identity."""
    logic = np.hstack([np.sign(weights.conditions), np.sign(weights.rules.T)])
    _, twins = np.unique(logic, axis=0, return_inverse=True)
    members = np.arange(twins.max() + 1)[:, None] == twins
    share = members * weights.rules.sum(axis=0)
    return Weights(share @ weights.conditions / share.sum(axis=1, keepdims=True), weights.rules @ members.T)
