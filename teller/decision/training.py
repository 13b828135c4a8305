"""Learning the layer's weights by gradient descent, with δ annealed to 1."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from teller.decision import gates
from teller.decision.layer import Array
from teller.decision.metrics import separation

# The paper's grid.
_CONJUNCTIONS = (10, 20, 30, 40, 50)
_WEIGHT_DECAYS = (1e-3, 5e-4, 1e-4)
_FIRST_DELTA = 0.1
# The paper takes 30 epochs at 1e-3, which on a few hundred items is too few steps to move. A fixed number
# of larger steps suits any size of sample.
_STEPS = 500
_BATCH = 96
_LEARNING_RATE = 0.03
_LEAST_PINNED_WEIGHT = 0.3
# Over the root of the number of validation items, it is about two standard errors of a difference in AUC.
_CLEAR_LEAD = 0.4


@dataclass(frozen=True)
class Sample:
    summaries: Array
    labels: NDArray[np.int64]
    """From 0, the truest, upwards."""

    @classmethod
    def of_atoms(cls, atoms: Array, labels: NDArray[np.int64]) -> "Sample":
        """From (items, predicates), where each predicate has a single atom."""
        return cls(np.stack([atoms, abs(atoms), abs(atoms)], axis=-1), labels)

    def at_most(self, count: int) -> "Sample":
        rows = np.random.default_rng(0).permutation(len(self.labels))[:count]
        return Sample(self.summaries[rows], self.labels[rows])


@dataclass(frozen=True)
class LayerWeights:
    conditions: Array
    """(rules, predicates)."""
    rules: Array
    """(labels, rules). Each rule has weight under one label only, so that it reads as an argument for it."""
    offsets: Array
    """Added to each label's gate before they are compared: how common the label is."""

    def outputs(self, sample: Sample) -> Array:
        live = self.rules.any(axis=0)
        outputs: Array = gates.outputs(sample.summaries, self.conditions[live], self.rules[:, live])
        return outputs

    def margins(self, sample: Sample) -> Array:
        outputs = self.outputs(sample)
        return outputs[:, -1] - outputs[:, 0]

    def answers(self, sample: Sample) -> NDArray[np.int64]:
        answers: NDArray[np.int64] = (self.outputs(sample) + self.offsets).argmax(axis=1)
        return answers

    def separation(self, sample: Sample) -> tuple[float, float]:
        """AUC and accuracy. With more than two labels, the AUC is of the falser half against the truer."""
        if len(self.rules) == 2:
            return separation(self.margins(sample), sample.labels)
        outputs, half = self.outputs(sample), len(self.rules) // 2
        lean = outputs[:, half:].sum(axis=1) - outputs[:, :half].sum(axis=1)
        right = (outputs + self.offsets).argmax(axis=1) == sample.labels
        return separation(lean, sample.labels >= half)[0], float(right.mean())

    def printed_answers(self, sample: Sample, otherwise: int) -> NDArray[np.int64]:
        """What a reader gets from the rules alone: each answer is yes or no, and the weightiest rules win."""
        signed = np.sign(sample.summaries[:, None, :, 0]) * np.sign(self.conditions)
        votes = ((signed >= 0).all(axis=2) & (signed > 0).any(axis=2)) @ self.rules.T
        return np.where(votes.any(axis=1), votes.argmax(axis=1), otherwise)


@dataclass(frozen=True)
class Guidance:
    """What people have said about each predicate."""

    leanings: Array
    """+1 when its "yes" speaks for false, −1 for true, and 0 when either may be learned. It keeps a small
    sample's accidents from making a rule that reads backwards."""
    pinned: NDArray[np.bool_]
    """Some rule must use it."""
    seed: int = 0
    affirmed: NDArray[np.bool_] | bool = False
    """No rule may negate it."""
    anchors: NDArray[np.bool_] | None = None
    """(labels, predicates): the conditions that every rule for a label must have."""

    def anchored(self, weights: LayerWeights) -> NDArray[np.bool_]:
        """(rules, predicates)."""
        if self.anchors is None:
            return np.zeros(weights.conditions.shape, bool)
        anchored: NDArray[np.bool_] = (weights.rules.T > 0) @ self.anchors
        return anchored


def train(training: Sample, validation: Sample, guidance: Guidance, labels: int = 2) -> LayerWeights:
    """The layer that began as a logistic regression, unless one of the paper's grid validates clearly better.

    From random weights, ten or more rules learn a few hundred items by heart, and a small validation sample
    then picks the luckiest.
    """
    random = np.random.default_rng(guidance.seed)
    grid = list(product(_CONJUNCTIONS, _WEIGHT_DECAYS))
    argues_for = np.arange(max(_CONJUNCTIONS)) % labels
    starts = []
    for count, _ in grid:
        signs = np.where(argues_for >= labels / 2, 1.0, -1.0)[:, None] * guidance.leanings
        signs = np.where(signs == 0, random.choice([-1.0, 1.0], signs.shape), signs)
        signs = np.where(guidance.affirmed, 1.0, signs)
        used = np.arange(len(argues_for)) < count
        conditions = signs * random.uniform(0.05, 0.5, signs.shape) * used[:, None]
        rules = (np.arange(labels)[:, None] == argues_for) * random.uniform(0.2, 0.6, len(used)) * used
        starts.append(LayerWeights(conditions, rules, np.zeros(labels)))
    trained = descend(starts, training, guidance, decays=[decay for _, decay in grid], anneal=True)
    (plain,) = descend([_as_a_regression(training, guidance, labels)], training, guidance)
    validation = validation.at_most(2000)
    best = max(trained, key=lambda weights: weights.separation(validation))
    lead = best.separation(validation)[0] - plain.separation(validation)[0]
    return without_dead_rules(best if lead > _CLEAR_LEAD / np.sqrt(len(validation.labels)) else plain)


def _as_a_regression(sample: Sample, guidance: Guidance, labels: int) -> LayerWeights:
    """One rule for each label, with the weights of a logistic regression whose signs are the guidance's.

    An AND gate gives twice the sum of its negative inputs, plus its largest. Its mirror image gives the same
    for the positive ones, so the difference of the two is twice the whole sum.
    """
    from scipy.optimize import minimize

    atoms, is_false = sample.summaries[..., 0], sample.labels >= labels / 2

    def loss(fitted: Array) -> float:
        odds = atoms @ fitted[1:] + fitted[0]
        return float(np.logaddexp(0, np.where(is_false, -odds, odds)).sum() + fitted[1:] @ fitted[1:] / 2)

    bounds = [
        (0.01, None) if each > 0 else (None, -0.01) if each else (None, None) for each in guidance.leanings
    ]
    slopes = minimize(loss, np.append(0, guidance.leanings), bounds=[(None, None), *bounds]).x[1:]
    sides = np.linspace(-1, 1, labels)
    conditions = np.sign(sides)[:, None] * slopes / max(abs(slopes).sum(), 1e-9)
    conditions = np.where(guidance.affirmed, abs(conditions), conditions)
    return LayerWeights(conditions, np.diag(abs(sides)) / 2, np.zeros(labels))


def without_dead_rules(weights: LayerWeights) -> LayerWeights:
    kept = weights.rules.any(axis=0) & weights.conditions.any(axis=1)
    return replace(weights, conditions=weights.conditions[kept], rules=weights.rules[:, kept])


def descend(
    starts: Sequence[LayerWeights],
    sample: Sample,
    guidance: Guidance,
    *,
    decays: Sequence[float] = (1e-4,),
    anneal: bool = False,
) -> list[LayerWeights]:
    """Adam on cross-entropy, for layers of one shape at once. No weight changes sign, and a zero stays zero.

    δ reaches 1 half way, and only the last step's weights are returned, so they are always fully annealed.
    """
    import torch

    def tensor(values: object) -> torch.Tensor:
        return torch.tensor(np.array(values), dtype=torch.float32)

    summaries, labels = tensor(sample.summaries), torch.tensor(sample.labels)
    given = [tensor([each.conditions for each in starts]), tensor([each.rules for each in starts])]
    signs, sizes = [each.sign() for each in given], [each.abs().requires_grad_() for each in given]
    # Just above zero, a weight still has a gradient and can grow back.
    floors = [
        tensor(
            [
                np.where(guidance.pinned | guidance.anchored(each), _LEAST_PINNED_WEIGHT, 1e-4)
                for each in starts
            ]
        ),
        tensor(1e-4),
    ]
    # The gates' outputs lie in [-1, 1]. Without a temperature the loss would drive them to saturate,
    # and saturated gates cannot rank. Calibration takes its place afterwards.
    temperature = torch.full((len(starts), 1), 2.0, requires_grad=True)
    biases = torch.zeros(len(starts), len(starts[0].rules), requires_grad=True)
    optimiser = torch.optim.Adam([*sizes, temperature, biases], lr=_LEARNING_RATE)
    random, decay = torch.Generator().manual_seed(guidance.seed), tensor(decays)
    for step in range(_STEPS):
        delta = _FIRST_DELTA ** max(0.0, 1 - 2 * step / _STEPS) if anneal else 1.0
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(1.0, 3 * (1 - step / _STEPS))
        batch = torch.randint(len(labels), (_BATCH,), generator=random)
        outputs = gates.outputs(
            summaries[batch, None], sizes[0] * signs[0], sizes[1] * signs[1], delta, torch
        )
        odds = (temperature.abs() * outputs + biases).log_softmax(-1)
        loss = -odds[torch.arange(_BATCH), :, labels[batch]].mean(0)
        penalty = sum(size.square().sum((1, 2)) for size in sizes) * decay / 2
        optimiser.zero_grad()
        (loss + penalty).sum().backward()
        optimiser.step()
        with torch.no_grad():
            for size, floor in zip(sizes, floors, strict=True):
                size.clamp_(min=floor)
    learned = [sizes[0] * signs[0], sizes[1] * signs[1], biases / temperature.abs()]
    return [
        LayerWeights(*each)
        for each in zip(*(part.detach().double().numpy() for part in learned), strict=True)
    ]
