"""Verdicts, reached by asking as little as will decide the status."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from teller.cognition.questions import CORRECTION_SUPPORTED
from teller.decision.layer import Reading, read
from teller.decision.rules import Dnf, Label, Rule, RuleSet
from teller.decision.status import Stance, Status, Witness, stance, status
from teller.decision.witnesses import RELEVANT_ENOUGH_TO_ACCUSE as RELEVANT_ENOUGH_TO_ACCUSE
from teller.decision.witnesses import awaits_corrections, conflict_with
from teller.decision.witnesses import witnesses as witnesses
from teller.items import Atom, Conflict, Item

Ask = Callable[[Sequence[tuple[Item, Collection[str]]]], list[list[Atom]]]


@dataclass(frozen=True)
class Verdict:
    status: Status
    risk: float
    reading: Reading
    rule: Rule | None
    """The rule that does most for the winning label, or None when none of its rules holds."""
    stances: dict[str, Stance]
    steps: int
    """How many steps of the query plan were taken."""
    final: bool
    """No answer to a later step could change the status."""
    unanswered: bool
    """A question of those steps was asked and got no answer."""
    conflict: Conflict | None = None
    """Set for a claim that is contradicted or disputed."""


def decide(rule_set: RuleSet, item: Item, atoms: Sequence[Atom], steps: int | None = None) -> Verdict:
    """The verdict after the first `steps` of the plan, or after all. Later steps' atoms are not looked at."""
    dnf = rule_set.dnf(item.setting)
    taken = dnf.steps[:steps]
    seen = {name for step in taken for name in step.questions}
    reading = read(dnf, [a if a.question in seen else Atom(a.question, a.slot, "not_asked") for a in atoms])
    lowest, highest = (dnf.steps[-1].calibration.risk(margin) for margin in (reading.lowest, reading.highest))
    risk = min(highest, max(lowest, taken[-1].calibration.risk(reading.margin)))
    heard = witnesses(
        item, atoms, rule_set.thresholds.supports_question, rule_set.thresholds.contradicts_question
    )
    at_best, at_worst = (status(bound, heard, rule_set.thresholds) for bound in (lowest, highest))
    # Where a model gave no answer, a status stands only if it would whatever that answer was.
    result: Status = at_best if at_best == at_worst else "unverified"
    is_accused = result in ("contradicted", "disputed")
    winner: Label = "false" if is_accused or (result != "supported" and risk >= 0.5) else "true"
    stances = {each.passage_id: stance(each, rule_set.thresholds) for each in heard}
    opposing = [each for each in heard if stances[each.passage_id] == "contradicts"]
    rule = _fired(dnf, reading, winner)
    return Verdict(
        status=result,
        risk=risk,
        reading=reading,
        rule=None if result == "unverified" and _lacks_its_stance(rule_set, rule, reading) else rule,
        stances=stances,
        steps=len(taken),
        final=at_best == at_worst,
        unanswered=any(
            atom.state == "missing" and atom.question in {*seen, CORRECTION_SUPPORTED} for atom in atoms
        ),
        conflict=_conflict(item, atoms, opposing) if is_accused else None,
    )


def replay(rule_set: RuleSet, item: Item, atoms: Sequence[Atom]) -> Verdict:
    """What `judge` would conclude, from atoms that are already known."""
    verdict = decide(rule_set, item, atoms, 1)
    while not _finished(rule_set, item, verdict):
        verdict = decide(rule_set, item, atoms, verdict.steps + 1)
    return verdict


def judge(
    rule_set: RuleSet, items: Sequence[Item], unasked: Sequence[Sequence[Atom]], ask: Ask
) -> list[tuple[Verdict, list[Atom]]]:
    """Takes all items through their plans together, so that each step is one batch for the models."""
    atoms = [list(each) for each in unasked]
    verdicts: dict[int, Verdict] = {}
    waiting = list(range(len(items)))
    step = 0
    while waiting:
        requests = [(items[i], rule_set.dnf(items[i].setting).steps[step].questions) for i in waiting]
        step += 1
        for i, answers in zip(waiting, ask(requests), strict=True):
            atoms[i] = with_answers(atoms[i], answers)
        doubted = [
            i for i in waiting if awaits_corrections(atoms[i], rule_set.thresholds.contradicts_question)
        ]
        for i, answers in zip(
            doubted, ask([(items[i], [CORRECTION_SUPPORTED]) for i in doubted]), strict=True
        ):
            atoms[i] = with_answers(atoms[i], answers)
        verdicts |= {i: decide(rule_set, items[i], atoms[i], step) for i in waiting}
        waiting = [i for i in waiting if not _finished(rule_set, items[i], verdicts[i])]
    return [(verdicts[i], atoms[i]) for i in range(len(items))]


def with_answers(atoms: Iterable[Atom], answers: Iterable[Atom]) -> list[Atom]:
    return list({(atom.question, atom.slot): atom for atom in (*atoms, *answers)}.values())


def _conflict(item: Item, atoms: Sequence[Atom], opposing: Sequence[Witness]) -> Conflict | None:
    """With the first passage that contradicts, which is the one that is quoted."""
    passages = {each.passage_id: each for each in item.passages}
    return conflict_with(item, passages[opposing[0].passage_id], atoms)


def _finished(rule_set: RuleSet, item: Item, verdict: Verdict) -> bool:
    return verdict.final or verdict.steps == len(rule_set.dnf(item.setting).steps)


def _fired(dnf: Dnf, reading: Reading, label: Label) -> Rule | None:
    holding = [
        (rule.weight * activation, rule)
        for rule, activation in zip(dnf.rules, reading.activations, strict=True)
        if rule.label == label and activation > 0
    ]
    return max(holding, key=lambda pair: pair[0])[1] if holding else None


def _lacks_its_stance(rule_set: RuleSet, rule: Rule | None, reading: Reading) -> bool:
    """Soft gates can let "a passage contradicts it, and…" hold when none does, which explains nothing."""
    stances = rule_set.thresholds.supports_question, rule_set.thresholds.contradicts_question
    needed = [name for name in stances if rule and rule.conditions.get(name, 0) > 0]
    return any((reading.predicates[name] or 0) < 0 for name in needed)
