"""Running a DNF on one item's atoms, and bounding what its unanswered atoms could still do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from teller.decision import gates
from teller.decision.rules import LABELS, Dnf, Predicate
from teller.items import BY_A_PAIR, Atom

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Reading:
    """What the layer makes of an item. `margin` counts an atom with no value as 0."""

    margin: float
    lowest: float
    highest: float
    activations: tuple[float, ...]
    predicates: dict[str, float | None]


def counted(atoms: Sequence[Atom]) -> Sequence[Atom]:
    """A claim has the most of three kinds of support: for the whole, for its weaker fact, and from a pair."""
    question = next((atom.question for atom in atoms if atom.part), None)
    if question is None:
        return atoms
    best: dict[int, float] = {}
    for atom in (each for each in atoms if each.question == question):
        best[atom.part] = max(-1.0 if atom.value is None else atom.value, best.get(atom.part, -1.0))
    weaker = min((part for part in best if 0 < part < BY_A_PAIR), key=best.__getitem__, default=0)
    chosen = max((0, weaker, BY_A_PAIR), key=lambda part: best.get(part, -1.0))
    return [atom for atom in atoms if atom.question != question or atom.part == chosen or atom.value is None]


def summaries(predicates: Mapping[str, Predicate], atoms: Sequence[Atom], fill: float | None = None) -> Array:
    """(predicates, 3). Atoms with no value are left out, or taken as `fill`."""
    values: dict[str, list[float]] = {name: [] for name in predicates}
    for atom in counted(atoms):
        if atom.question in values:
            value = fill if atom.value is None else predicates[atom.question].read(atom.value)
            if value is not None:
                values[atom.question].append(value)
    kept = (sorted(each)[-1:] if predicates[name].strongest else each for name, each in values.items())
    return np.array([gates.summarise(each) for each in kept], dtype=np.float64)


def weights(dnf: Dnf) -> tuple[Array, Array]:
    """The conjunctions' (rules, predicates) and the disjunctions' (labels, rules)."""
    conditions = [[rule.conditions.get(name, 0.0) for name in dnf.predicates] for rule in dnf.rules]
    rules = [[rule.weight * (rule.label == label) for rule in dnf.rules] for label in LABELS]
    return np.array(conditions), np.array(rules)


def read(dnf: Dnf, atoms: Sequence[Atom]) -> Reading:
    conditions, rules = weights(dnf)
    known, low, high = (summaries(dnf.predicates, atoms, fill) for fill in (None, -1.0, 1.0))
    positive = (conditions > 0)[..., None]
    activations = gates.conjunctions(known, conditions)
    true, false = gates.disjunctions(activations, rules)
    least_true, least_false = gates.disjunctions(
        gates.conjunctions(np.where(positive, low, high), conditions), rules
    )
    most_true, most_false = gates.disjunctions(
        gates.conjunctions(np.where(positive, high, low), conditions), rules
    )
    answered = {atom.question for atom in atoms if atom.value is not None}
    return Reading(
        margin=float(false - true),
        lowest=float(least_false - most_true),
        highest=float(most_false - least_true),
        activations=tuple(activations.tolist()),
        predicates={
            name: float(total) if name in answered else None
            for name, total in zip(dnf.predicates, known[:, 0], strict=True)
        },
    )
