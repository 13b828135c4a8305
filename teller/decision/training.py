"""Learning the layer's weights by gradient descent, with δ annealed to 1."""

from dataclasses import dataclass

import numpy as np

from teller.decision import gates
from teller.decision.layer import Array
from teller.decision.metrics import separation

_EPOCHS = 30
_ANNEALING_EPOCHS = 15
_FIRST_DELTA = 0.1
_BATCH = 64
# The paper's 1e-3 suits its ten thousand items. A few hundred give too few steps to move at that rate.
_LEARNING_RATE = 0.03
_LEAST_STEPS = 600
_CONJUNCTIONS = (10, 30, 50)
_WEIGHT_DECAYS = (1e-3, 1e-4)


@dataclass(frozen=True)
class Sample:
    summaries: Array
    false: Array


@dataclass(frozen=True)
class Weights:
    conditions: Array
    """(rules, predicates)."""
    rules: Array
    """(labels, rules). Each rule has weight under one label only, so that it reads as an argument for it."""

    def margins(self, sample: Sample) -> Array:
        margins: Array = gates.margin(sample.summaries, self.conditions, self.rules)
        return margins

    def separation(self, sample: Sample) -> tuple[float, float]:
        return separation(self.margins(sample), sample.false)


def train(training: Sample, validation: Sample, leanings: Array, seed: int) -> Weights:
    """The grid's best layer on the validation sample.

    `leanings` is, per predicate, +1 when its "yes" speaks for false, −1 for true, and 0 when either may
    be learned. It keeps a small sample's accidents from making a rule that reads backwards.
    """
    random = np.random.default_rng(seed)
    candidates = []
    for count in _CONJUNCTIONS:
        for decay in _WEIGHT_DECAYS:
            argues_false = np.arange(count) % 2 == 1
            signs = np.where(argues_false, 1.0, -1.0)[:, None] * leanings
            signs = np.where(signs == 0, random.choice([-1.0, 1.0], signs.shape), signs)
            start = Weights(
                signs * random.uniform(0.05, 0.5, signs.shape),
                np.stack([~argues_false, argues_false]) * random.uniform(0.2, 0.6, count),
            )
            candidates.append(descend(start, training, seed, decay=decay, anneal=True))
    return max(candidates, key=lambda weights: weights.separation(validation))


def descend(
    start: Weights, sample: Sample, seed: int, *, decay: float = 1e-4, anneal: bool = False
) -> Weights:
    """Adam on cross-entropy. No weight changes sign, a zero stays zero, and the last epochs have δ = 1."""
    import torch

    summaries, false = torch.tensor(sample.summaries), torch.tensor(sample.false)
    signs = [torch.tensor(np.sign(each)) for each in (start.conditions, start.rules)]
    sizes = [torch.tensor(np.abs(each), requires_grad=True) for each in (start.conditions, start.rules)]
    # The gates' outputs lie in [-1, 1]. Without a temperature the loss would drive them to saturate,
    # and saturated gates cannot rank. Calibration takes its place afterwards.
    temperature = torch.tensor([2.0, 0.0], dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.Adam(
        [{"params": sizes, "weight_decay": decay}, {"params": [temperature]}], lr=_LEARNING_RATE
    )
    random = torch.Generator().manual_seed(seed)
    passes = -(-_LEAST_STEPS * _BATCH // (_EPOCHS * len(false)))
    for epoch in range(_EPOCHS):
        delta = _FIRST_DELTA ** max(0.0, 1 - epoch / _ANNEALING_EPOCHS) if anneal else 1.0
        for group in optimiser.param_groups:
            group["lr"] = _LEARNING_RATE * min(1.0, 3 * (1 - epoch / _EPOCHS))
        order = torch.cat([torch.randperm(len(false), generator=random) for _ in range(passes)])
        for batch in order.split(_BATCH):
            margins = gates.margin(summaries[batch], sizes[0] * signs[0], sizes[1] * signs[1], delta, torch)
            logits = temperature[0].abs() * margins + temperature[1]
            optimiser.zero_grad()
            torch.nn.functional.binary_cross_entropy_with_logits(logits, false[batch]).backward()
            optimiser.step()
            with torch.no_grad():
                for size in sizes:
                    # Just above zero, where a weight still has a gradient and can grow back.
                    size.clamp_(min=1e-4)
    conditions, rules = ((size.detach() * sign).numpy() for size, sign in zip(sizes, signs, strict=True))
    return Weights(conditions, rules)
