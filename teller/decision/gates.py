"""The DNF layer of the TELLER paper (equations 4 to 7).

A gate gives tanh(Σ x + δ·(max|x| − Σ|x|)) of its weighted inputs x. With δ = 1 it is AND, and with δ = −1
OR. A predicate's atoms share one weight, so a gate needs only their *summary*: Σμ, Σ|μ| and max|μ|.
A missing atom is 0 and adds to none of them. Both gates rise with every x, which is what makes bounds exact.

`xp` is NumPy for serving and torch for training, so that the layer that is trained is the one that runs.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np


def summarise(atoms: Sequence[float]) -> tuple[float, float, float]:
    sizes = [abs(atom) for atom in atoms]
    return sum(atoms), sum(sizes), max(sizes, default=0.0)


def conjunctions(summaries: Any, weights: Any, delta: float = 1.0, xp: Any = np) -> Any:
    """(..., rules) from summaries (..., 1 or rules, predicates, 3) and weights (rules, predicates)."""
    total = (summaries[..., 0] * weights).sum(-1)
    size = (summaries[..., 1] * abs(weights)).sum(-1)
    peak = xp.amax(summaries[..., 2] * abs(weights), -1)
    return xp.tanh(total + delta * (peak - size))


def disjunctions(activations: Any, weights: Any, delta: float = 1.0, xp: Any = np) -> Any:
    """(..., labels) from activations (..., rules) and weights (labels, rules)."""
    inputs = activations[..., None, :] * weights
    return xp.tanh(inputs.sum(-1) - delta * (xp.amax(abs(inputs), -1) - abs(inputs).sum(-1)))


def outputs(summaries: Any, conditions: Any, rules: Any, delta: float = 1.0, xp: Any = np) -> Any:
    """(..., labels): the whole layer, whose outputs go to the softmax."""
    return disjunctions(conjunctions(summaries[..., None, :, :], conditions, delta, xp), rules, delta, xp)
