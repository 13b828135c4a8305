"""The smallest change of answers that would give a claim another status."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

from teller.cognition.questions import CORRECTION_SUPPORTED
from teller.decision.rules import RuleSet
from teller.decision.status import Status
from teller.decision.verdicts import Verdict, decide
from teller.evidence.measures import MEASURES
from teller.items import Atom, Item

_MOST_CHANGES = 4
_SURE = 0.9999


@dataclass(frozen=True)
class Flip:
    answers: dict[str, bool]
    status: Status


def smallest_flip(rule_set: RuleSet, item: Item, atoms: Sequence[Atom], verdict: Verdict) -> Flip | None:
    """Fewest predicates first. Among those, stances, and then the answers with least far to move.

    Only a model's answers are changed: a rating, a sum or a figure is what it is.
    """
    if not any(each.is_prose for each in item.heard):
        return None
    values = {
        name: max((a.value for a in atoms if a.question == name and a.value is not None), default=0.0)
        for name in (*rule_set.evidence.predicates, CORRECTION_SUPPORTED)
        if name not in MEASURES and any(atom.question == name for atom in atoms)
    }
    stances = rule_set.thresholds.stance_questions
    options = sorted(
        product(values, (True, False)),
        key=lambda each: (each[0] not in stances, abs(2 * each[1] - 1 - values[each[0]])),
    )
    for size in range(1, _MOST_CHANGES + 1):
        for chosen in combinations(options, size):
            if len(answers := dict(chosen)) == size:
                changed = decide(rule_set, item, list(with_changes(atoms, answers)))
                # A status that waits on a question never asked might still turn out as it was.
                if changed.status != verdict.status and changed.final:
                    return Flip(answers, changed.status)
    return None


def with_changes(atoms: Sequence[Atom], answers: dict[str, bool]) -> Iterator[Atom]:
    """A yes needs only the most willing of a question's atoms, and a no needs them all."""
    willing = {
        name: max(
            (a for a in atoms if a.question == name), key=lambda a: -1.0 if a.value is None else a.value
        )
        for name in answers
    }
    for atom in atoms:
        yes = answers.get(atom.question)
        if yes is None or (yes and atom.value is not None and atom is not willing[atom.question]):
            yield atom
        else:
            yield replace(atom, state="answered", value=_SURE if yes else -_SURE)
