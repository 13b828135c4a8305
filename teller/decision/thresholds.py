"""Choosing the thresholds that give a status to the most claims at a stated precision."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from teller.decision import layer
from teller.decision.contest import PROMISED_FALSE_ACCUSATIONS
from teller.decision.examples import Example
from teller.decision.layer import Array
from teller.decision.rules import Dnf, Thresholds
from teller.decision.witnesses import witnesses

# A passage is never quoted for a side unless the model gives that side better than even odds.
_STANCES = (0.0, 0.4, 0.8, 0.9, 0.96)
_DISPUTES = 0.9
# Passages that are on a claim's topic without settling it are commoner in news than in labelled data.
_SILENT_MISTAKE_WEIGHT = 2
_NEVER = 1.001


def fit_thresholds(
    dnf: Dnf, examples: Sequence[Example], stances: tuple[str, str], precision: float
) -> Thresholds:
    risks = np.array(
        [dnf.steps[-1].calibration.risk(layer.read(dnf, each.atoms).margin) for each in examples]
    )
    false = np.array([each.label == "false" for each in examples])
    silent = np.array([each.silent for each in examples])
    heard = [witnesses(each.item, each.atoms, *stances) for each in examples]
    backing = np.array([max(one.supports for one in each) for each in heard])
    opposing = np.array([max(one.contradicts for one in each) for each in heard])
    supports, trust = _best_cut(1 - risks, backing, ~false, silent, precision, 1.0)
    contradicts, doubt = _best_cut(risks, opposing, false, silent, precision, PROMISED_FALSE_ACCUSATIONS)
    return Thresholds(
        supports_question=stances[0],
        contradicts_question=stances[1],
        supports=supports,
        contradicts=contradicts,
        disputes=max(_DISPUTES, supports, contradicts),
        supported_up_to=round(1 - trust, 3),
        contradicted_from=round(doubt, 3),
    )


def _best_cut(
    confidence: Array,
    stances: Array,
    right: NDArray[np.bool_],
    silent: NDArray[np.bool_],
    precision: float,
    silent_share: float,
) -> tuple[float, float]:
    """The least stance and confidence. One imagined mistake keeps a handful of lucky calls from passing."""
    best, most = (_STANCES[-1], _NEVER), 0
    for stance in _STANCES:
        for cut in np.arange(0.995, 0.5, -0.005):
            called = (stances >= stance) & (confidence >= cut)
            hits = int((called & right).sum())
            mistakes = np.where(silent, _SILENT_MISTAKE_WEIGHT, 1)[called & ~right].sum()
            hasty = (called & silent & ~right).sum() > silent_share * (silent & ~right).sum()
            if hits >= precision * (hits + mistakes + 1) and hits > most and not hasty:
                best, most = (stance, float(cut)), hits
    return best
