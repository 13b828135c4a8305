"""One list of rules that does two jobs: its cuts give the status, and its weights the risk."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from teller.decision.calibration import short
from teller.decision.cuts import Clause
from teller.decision.pruning import MOST_CONDITIONS
from teller.decision.rules import LABELS, NOMINAL_WEIGHT, Label, Need, Rule
from teller.decision.training import Guidance, LayerWeights, Sample, descend

_FIRST_WEIGHT = 0.1
_WORTH_WEIGHING = 0.05


def weighed_rules(
    clauses: Sequence[tuple[Label, Clause, float]],
    pruned: LayerWeights,
    names: Sequence[str],
    sample: Sample,
    guidance: Guidance,
) -> list[Rule]:
    """Each clause, with its label and risk, as a rule of the layer. `names` are the layer's predicates.

    A rule also weighs, with no cut, what the pruned layer weighs for its label.
    """
    sides = np.array([LABELS.index(label) for label, _, _ in clauses])
    lent = pruned.rules @ pruned.conditions / np.maximum(pruned.rules.sum(axis=1, keepdims=True), 1e-9)
    needed = np.array([_signs(clause, names) for _, clause, _ in clauses])
    conditions = np.where(needed != 0, needed * np.maximum(abs(lent[sides]), _FIRST_WEIGHT), lent[sides])
    weights = LayerWeights(conditions, (np.arange(2)[:, None] == sides) * 0.5, np.zeros(2))
    # A predicate with a cut is in use whatever its weight.
    guidance = replace(guidance, pinned=guidance.pinned & ~needed.any(axis=0), anchors=None)
    (weights,) = descend([weights], sample, guidance)
    conditions = weights.conditions.copy()
    for row, kept in zip(conditions, (needed != 0) | guidance.pinned, strict=True):
        weakest_last = np.lexsort((-abs(row), ~kept))
        row[[each for each in weakest_last[MOST_CONDITIONS:] if not kept[each]]] = 0
        row[~kept & (abs(row) < _WORTH_WEIGHING)] = 0
    (weights,) = descend([replace(weights, conditions=conditions)], sample, guidance)
    return [
        _rule(label, clause, risk, dict(zip(names, row, strict=True)), weight)
        for (label, clause, risk), row, weight in zip(
            clauses, weights.conditions, weights.rules.max(axis=0), strict=True
        )
    ]


def _signs(clause: Clause, names: Sequence[str]) -> list[int]:
    return [2 * clause[name].is_yes - 1 if name in clause else 0 for name in names]


def _rule(label: Label, clause: Clause, risk: float, learned: Mapping[str, float], weight: float) -> Rule:
    weighing = {name: Need(each > 0, -1 if each > 0 else 1) for name, each in learned.items() if each}
    needs = clause | {name: need for name, need in weighing.items() if name not in clause}
    return Rule(
        label=label,
        weight=short(max(weight, NOMINAL_WEIGHT)),
        conditions={
            name: (2 * need.is_yes - 1) * short(max(abs(learned.get(name, 0)), NOMINAL_WEIGHT))
            for name, need in needs.items()
        },
        cuts={name: need.cut for name, need in needs.items()},
        risk=risk,
    )
