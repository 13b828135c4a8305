"""From a soft layer to one that is exactly its printed rules, so that the cost of that can be measured.

A soft layer weighs how sure each answer is, and its printed rules cannot. Here each atom becomes yes or no at
a fitted cut, and conditions weigh the same, so the gates are AND and OR. Such a layer cannot rank claims.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from teller.decision.layer import Array
from teller.decision.pruning import MOST_CONDITIONS, MOST_RULES
from teller.decision.training import LayerWeights, Sample

_CUTS = np.linspace(0.1, 0.9, 17)
_COST_OF_A_CONDITION = 0.01
# Conditions saturate their gates, and rules are light enough for theirs to add up like votes.
_CONDITION_WEIGHT, _RULE_SCALE, _DEFAULTS_LEAD = 20.0, 0.01, 1e-7


@dataclass(frozen=True)
class Sharp:
    weights: LayerWeights
    cuts: Array
    otherwise: int
    """The label when no rule holds."""

    def read(self, sample: Sample) -> Sample:
        """Each atom as yes or no. A missing one is the usual answer."""
        signs = np.where(sample.summaries[..., 0] > self.cuts, 1.0, -1.0)
        return Sample.of_atoms(signs, sample.labels)

    def printed_answers(self, sample: Sample) -> np.ndarray:
        return self.weights.printed_answers(self.read(sample), self.otherwise)

    def answers(self, sample: Sample) -> np.ndarray:
        """Through the layer's own gates."""
        rules = self.weights.rules * _RULE_SCALE
        offsets = np.tanh(rules.max(axis=1)) + _DEFAULTS_LEAD * (np.arange(len(rules)) == self.otherwise)
        layer = LayerWeights(np.sign(self.weights.conditions) * _CONDITION_WEIGHT, rules, offsets)
        return layer.answers(self.read(sample))


def sharpen(pruned: LayerWeights, sample: Sample) -> Sharp:
    """Grows rules a condition at a time, towards the labels and the soft layer's answers.

    It uses only the soft layer's predicates, each speaking for the label that it speaks for there.
    """
    targets = np.stack([sample.labels, pruned.answers(sample)])
    labels, count = len(pruned.rules), pruned.conditions.shape[1]
    sides = np.where(np.arange(labels) >= labels / 2, 1.0, -1.0)
    signs = sides[:, None] * np.sign(sides @ pruned.rules @ pruned.conditions)
    cuts = np.quantile(sample.summaries[..., 0], _CUTS, axis=0)

    def worth(sharp: Sharp) -> float:
        right = (sharp.printed_answers(sample) == targets).mean()
        return float(right - _COST_OF_A_CONDITION * np.count_nonzero(sharp.weights.conditions))

    found = []
    for otherwise in range(labels):
        empty = LayerWeights(np.zeros((0, count)), np.zeros((labels, 0)), np.zeros(labels))
        best = max(_steps(Sharp(empty, np.zeros(count), otherwise), signs, cuts), key=worth)
        while worth(better := max(_steps(best, signs, cuts), key=worth)) > worth(best):
            best = better
        found.append(best)
    return max(found, key=worth)


def _steps(sharp: Sharp, signs: Array, cuts: Array) -> Iterator[Sharp]:
    """One predicate at another cut: as the rules stand, added to one of them, or as a new one."""
    conditions, rules = sharp.weights.conditions, sharp.weights.rules
    for predicate in np.flatnonzero(signs.any(axis=0)):
        alone = signs * (np.arange(signs.shape[1]) == predicate)
        shapes = [(conditions, rules)] if len(conditions) else []
        for rule in np.flatnonzero(np.count_nonzero(conditions, axis=1) < MOST_CONDITIONS):
            longer = conditions.copy()
            longer[rule, predicate] = signs[rules[:, rule].argmax(), predicate]
            shapes.append((longer, rules))
        for label in range(len(signs)) if len(conditions) < MOST_RULES else ():
            # An earlier rule outvotes all the later ones.
            vote = (np.arange(len(signs)) == label) * 0.4 ** len(conditions)
            shapes.append((np.vstack([conditions, alone[label]]), np.column_stack([rules, vote])))
        for (these, those), cut in product(shapes, cuts[:, predicate]):
            moved = np.where(np.arange(len(sharp.cuts)) == predicate, cut, sharp.cuts)
            yield Sharp(replace(sharp.weights, conditions=these, rules=those), moved, sharp.otherwise)
