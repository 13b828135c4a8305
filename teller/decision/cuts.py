"""Learning the cuts that give a status, by editing the rules in force one condition at a time.

A few hundred labels, some of them wrong, fit many rule sets about equally well. Learned afresh each week, the
rules would wander among those. So an edit is made only when it gains more than luck would.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from teller.decision.calibration import at_base_rate
from teller.decision.contest import COST_OF_A_WRONG_STATUS, PROMISED_FALSE_ACCUSATIONS, PROMISED_PRECISION
from teller.decision.exact import compared, side_of
from teller.decision.examples import Example, false_flags
from teller.decision.layer import Array
from teller.decision.pruning import MOST_CONDITIONS
from teller.decision.rules import Label, Need, Predicate, Thresholds
from teller.decision.settings import TrainingSettings
from teller.decision.status import is_disputed
from teller.decision.witnesses import testimonies, witnesses
from teller.evidence.measures import OF_THE_CONFLICT

Clause = dict[str, Need]
"""A rule's conditions, without its weights."""
Flags = NDArray[np.bool_]


_CUTS = (0.0, 0.25, -0.25, 0.5, -0.5, 0.6, 0.75, -0.75, 0.92, -0.92, 0.98, -0.98, 0.995)
_MOST_CLAUSES = {"true": 2, "false": 4}
# The share of a desk's labels that are taken to be slips.
_SLIPS = 0.05
# Passages that are on a claim's topic without settling it are commoner in news than in labelled data.
_SILENT_MISTAKE_WEIGHT = 2
_COST_OF_A_CONDITION = 0.5
_WEIGHT_OF_A_SHORTFALL = 4
# In mistakes.
_WORTH_OF_AN_EDIT = 1.5
_STANDARD_ERRORS = 3
_IMAGINED_CLAIMS = 2


@dataclass(frozen=True)
class Cutter:
    """Finds the rules for one label."""

    label: Label
    examples: Sequence[Example]
    predicates: Mapping[str, Predicate]
    literals: Mapping[str, bool]
    """The predicates that a rule may use, and whether it is their yes that speaks for the label."""
    thresholds: Thresholds
    settings: TrainingSettings

    def edited(self, clauses: Sequence[Clause]) -> list[Clause]:
        """No clause at all, if none reaches the precision."""
        best = list(clauses)
        while True:
            before, met = self._worth(best), self._met(best)
            scored = []
            for edit in self._edits(best):
                is_precise, gain = self._worth(edit)
                scored.append(((is_precise, gain - self._by_chance(met, edit)), edit))
            after, edit = max(scored, key=lambda each: each[0])
            if after <= before:
                return _without_idle_ones(best) if before[0] else []
            best = edit

    def risk(self, clause: Clause, prior: float) -> float:
        """The share of the claims that meet it that are false, at the training base rate."""
        false = false_flags(self.examples)
        weights = at_base_rate(false, self.settings.base_rate) * self._met([clause])
        share = (weights @ false + _IMAGINED_CLAIMS * prior) / (weights.sum() + _IMAGINED_CLAIMS)
        return round(float(share), 2)

    def _by_chance(self, met: Flags, edit: Sequence[Clause]) -> float:
        """What an edit may gain by luck. Of hundreds tried, one will always shed a few slips."""
        shed = (met & ~self._met(edit) & self._is_own).sum()
        even = 1 / (1 + self._cost_of_a_mistake) + _SLIPS
        spread = (1 + self._cost_of_a_mistake) * np.sqrt(shed * even * (1 - even))
        return float(_WORTH_OF_AN_EDIT * self._cost_of_a_mistake + _STANDARD_ERRORS * spread)

    def _edits(self, clauses: list[Clause]) -> Iterator[list[Clause]]:
        every = [{name: Need(is_yes, cut)} for name, is_yes in self.literals.items() for cut in _CUTS]
        stance = self._stance if self._stance in self.literals else None
        options = [clauses]
        for number, clause in enumerate(clauses):
            before, after = clauses[:number], clauses[number + 1 :]
            shorter = [{n: e for n, e in clause.items() if n != name} for name in clause if name != stance]
            options += [[*before, *after]]
            options += [[*before, new, *after] for new in (*shorter, *(clause | each for each in every))]
        if stance and len(clauses) < _MOST_CLAUSES[self.label]:
            options += [[*clauses, first | each] for first in every if stance in first for each in every]
        # The shipped labels hold too little real news to show that a wider accusation is safe.
        may_widen = self.label == "true" or self._is_own.any()
        for option in options:
            if option is clauses or (
                self._is_readable(option) and (may_widen or _is_narrower(option, clauses))
            ):
                yield option

    def _is_readable(self, clauses: Sequence[Clause]) -> bool:
        return len({frozenset(each) for each in clauses}) == len(clauses) and all(
            0 < len(each.keys() - set(OF_THE_CONFLICT)) <= MOST_CONDITIONS
            and each.get(self._stance, Need(True, 0)).cut >= 0
            for each in clauses
        )

    def _worth(self, clauses: Sequence[Clause]) -> tuple[bool, float]:
        """Whether it is precise enough, and what it gains, less a heavy cost for falling short.

        Where the desk has labels, only those count as gains. The shipped ones hold it to Teller's promises.
        """
        met, own = self._met(clauses), self._is_own
        judged = own if own.any() else ~own
        slips = _SLIPS if own.any() else 0.0
        mistakes = self._mistakes @ (met & judged) - slips * (met & judged).sum()
        right = (met & judged & self._is_right).sum()
        excess = mistakes + 1 - (1 - self.settings.precision) * (right + mistakes + 1) if right else mistakes
        shipped, silent = met & ~own, self._is_silent & ~self._is_right & ~own
        shortfalls = [
            0.0 if own.any() and not own.all() else excess,
            (shipped & ~self._is_right).sum() - (1 - PROMISED_PRECISION) * shipped.sum(),
            (met & silent).sum() - PROMISED_FALSE_ACCUSATIONS * silent.sum()
            if self.label == "false"
            else 0.0,
        ]
        gain = right - self._cost_of_a_mistake * mistakes - _COST_OF_A_CONDITION * sum(map(len, clauses))
        shortfall = sum(max(0.0, float(each)) for each in shortfalls)
        return not shortfall, float(gain - _WEIGHT_OF_A_SHORTFALL * self._cost_of_a_mistake * shortfall)

    def _met(self, clauses: Sequence[Clause]) -> Flags:
        owners, values = self._rows
        rows = np.zeros(len(owners), bool)
        for clause in clauses:
            tests = [
                values[name] >= (need.cut if need.is_yes else -need.cut) for name, need in clause.items()
            ]
            rows |= np.all(tests, axis=0)
        met = np.zeros(len(self.examples), bool)
        met[owners[rows]] = True
        return met

    @cached_property
    def _rows(self) -> tuple[NDArray[np.int64], dict[str, Array]]:
        """For each passage that may be quoted: its example, and each literal's value, negated for a no."""
        limits, owners = self.thresholds, []
        questions = limits.stance_questions
        values: dict[str, list[float]] = {name: [] for name in self.literals}
        for number, example in enumerate(self.examples):
            if is_disputed(witnesses(example.item, example.atoms, *questions), limits):
                continue
            heard = testimonies(example.item, example.atoms, *questions)
            for own in (each for each in heard if side_of(each, limits) == self.label):
                owners.append(number)
                for name, is_yes in self.literals.items():
                    strongest = self.predicates[name].strongest
                    found = compared(name, Need(is_yes, 0), strongest, own, heard, example.atoms)
                    unknown = np.inf if found.is_met else -np.inf
                    values[name].append(unknown if found.value is None else found.value * (2 * is_yes - 1))
        return np.array(owners, np.int64), {name: np.array(each) for name, each in values.items()}

    @property
    def _stance(self) -> str:
        limits = self.thresholds
        return limits.supports_question if self.label == "true" else limits.contradicts_question

    @property
    def _cost_of_a_mistake(self) -> float:
        """In right statuses. A false accusation costs as many as the precision asks for each."""
        precision = self.settings.precision
        return COST_OF_A_WRONG_STATUS if self.label == "true" else precision / (1 - precision)

    @cached_property
    def _is_own(self) -> Flags:
        return np.array([not each.is_shipped for each in self.examples])

    @cached_property
    def _is_right(self) -> Flags:
        return np.array([each.label == self.label for each in self.examples])

    @cached_property
    def _is_silent(self) -> Flags:
        return np.array([each.silent for each in self.examples])

    @cached_property
    def _mistakes(self) -> Array:
        return np.where(self._is_silent, _SILENT_MISTAKE_WEIGHT, 1.0) * ~self._is_right


def _is_narrower(new: Sequence[Clause], old: Sequence[Clause]) -> bool:
    """Whatever meets one of the new clauses meets one of the old."""

    def implies(one: Clause, other: Clause) -> bool:
        return all(name in one and need.is_met(one[name].cut) for name, need in other.items())

    return all(any(implies(one, other) for other in old) for one in new)


def _without_idle_ones(clauses: Sequence[Clause]) -> list[Clause]:
    return [one for one in clauses if not _is_narrower([one], [each for each in clauses if each is not one])]
