"""How well scores separate false claims (1) from true ones (0)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from teller.decision.layer import Array


def separation(scores: Array, false: NDArray[Any]) -> tuple[float, float]:
    """AUC, and accuracy at the best cut. From one sort, since pruning asks thousands of times."""
    false = false.astype(np.float64)
    _, groups = np.unique(scores.round(9), return_inverse=True)
    falses, trues = np.bincount(groups, false), np.bincount(groups, 1 - false)
    trues_so_far = trues.cumsum()
    auc = (falses * (trues_so_far - trues / 2)).sum() / max(1.0, falses.sum() * trues.sum())
    right = np.append(trues_so_far + falses.sum() - falses.cumsum(), falses.sum())
    return float(auc), float(right.max() / len(false))


def log_losses(risks: Array, false: Array) -> Array:
    return -np.log(np.clip(np.where(false == 1, risks, 1 - risks), 1e-6, None))
