"""Verdicts, reached by asking as little as will decide the status."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from teller.cognition.questions import CORRECTION_SUPPORTED
from teller.decision.exact import Working, side_of, status_bounds, workings
from teller.decision.layer import Reading, counted, read
from teller.decision.rules import Dnf, Rule, RuleSet, Thresholds
from teller.decision.status import Stance, Status, is_disputed, stance, status
from teller.decision.witnesses import RELEVANT_ENOUGH_TO_ACCUSE as RELEVANT_ENOUGH_TO_ACCUSE
from teller.decision.witnesses import awaits_corrections, conflict_with, testimonies
from teller.decision.witnesses import witnesses as witnesses
from teller.evidence.measures import SAMENESS
from teller.items import Atom, Conflict, Item

Ask = Callable[[Sequence[tuple[Item, Collection[str]]]], list[list[Atom]]]

_ACCUSING = ("contradicted", "disputed")
_GIVEN_BY_A_RULE = ("contradicted", "supported")


@dataclass(frozen=True)
class Verdict:
    status: Status
    risk: float
    reading: Reading
    rule: Rule | None
    """The rule that gave the status. Among rules with no cuts, the one that does most for the risk."""
    stances: dict[str, Stance]
    steps: int
    """How many steps of the query plan were taken."""
    final: bool
    """No answer to a later step could change the status."""
    unanswered: bool
    """A question of those steps was asked and got no answer."""
    conflict: Conflict | None = None
    """Set for a claim that is contradicted or disputed."""
    workings: tuple[Working, ...] = ()
    """Each rule that has cuts, tried on each passage that may be quoted for its side."""


def decide(rule_set: RuleSet, item: Item, atoms: Sequence[Atom], steps: int | None = None) -> Verdict:
    """The verdict after the first `steps` of the plan, or after all. Later steps' atoms are not looked at."""
    dnf, limits = rule_set.dnf(item.setting), rule_set.thresholds
    taken = dnf.steps[:steps]
    seen = {name for step in taken for name in step.questions}
    known = [a if a.question in seen else replace(a, state="not_asked", value=None) for a in atoms]
    reading = read(dnf, known)
    lowest, highest = (dnf.steps[-1].calibration.risk(margin) for margin in (reading.lowest, reading.highest))
    risk = min(highest, max(lowest, taken[-1].calibration.risk(reading.margin)))
    questions = limits.stance_questions
    heard = witnesses(item, atoms, *questions)
    tried: tuple[Working, ...] = ()
    if dnf.is_exact:
        said = testimonies(item, atoms, *questions)
        tried = tuple(workings(rule_set, said, known))
        heard = [
            each if side_of(own, limits) == "true" else replace(each, supports=-1.0)
            for each, own in zip(heard, said, strict=True)
        ]
    stances = {each.passage_id: stance(each, limits) for each in heard}
    if dnf.is_exact and not is_disputed(heard, limits):
        at_best, at_worst = status_bounds(tried, known, limits)
    else:
        at_best, at_worst = (status(bound, heard, limits) for bound in (lowest, highest))
    # Where a model gave no answer, a status stands only if it would whatever that answer was.
    result: Status = at_best if at_best == at_worst else "unverified"
    if dnf.is_exact:
        met = next((each for each in tried if each.holds and result in _GIVEN_BY_A_RULE), None)
        rule, risk = met.rule if met else None, _within(result, risk, limits)
        stances = _with_accusers(stances, tried, result)
        if met and result == "supported":
            stances = _without_idle_helpers(stances, atoms, limits, met.passage_id)
    else:
        rule = _weightiest(dnf, reading, known, result, risk)
    quoted = next((each for each in item.passages if stances[each.passage_id] == "contradicts"), None)
    return Verdict(
        status=result,
        risk=risk,
        reading=reading,
        rule=rule,
        stances=stances,
        steps=len(taken),
        final=at_best == at_worst,
        unanswered=any(
            atom.state == "missing" and atom.question in {*seen, CORRECTION_SUPPORTED} for atom in atoms
        ),
        conflict=conflict_with(item, quoted, atoms) if quoted and result in _ACCUSING else None,
        workings=tried,
    )


def replay(rule_set: RuleSet, item: Item, atoms: Sequence[Atom]) -> Verdict:
    """What `judge` would conclude, from atoms that are already known."""
    verdict = decide(rule_set, item, atoms, 1)
    while not _finished(rule_set, item, verdict):
        verdict = decide(rule_set, item, atoms, verdict.steps + 1)
    return verdict


def judge(
    rule_set: RuleSet,
    items: Sequence[Item],
    unasked: Sequence[Sequence[Atom]],
    ask: Ask,
    for_status: bool = False,
) -> list[tuple[Verdict, list[Atom]]]:
    """Takes all items through their plans together, so that each step is one batch for the models.

    With `for_status`, an item is asked its stances, and then only what could change its status.
    """
    atoms, limits = [list(each) for each in unasked], rule_set.thresholds
    stances = limits.stance_questions

    def put(questions: Mapping[int, Collection[str]]) -> None:
        answers = ask([(items[i], names) for i, names in questions.items()])
        for i, answered in zip(questions, answers, strict=True):
            atoms[i] = with_answers(atoms[i], answered)

    verdicts: dict[int, Verdict] = {}
    waiting = list(range(len(items)))
    step = 0
    while waiting:
        planned = {i: rule_set.dnf(items[i].setting).steps[step].questions for i in waiting}
        step += 1
        put({i: [q for q in planned[i] if not for_status or q in stances] for i in waiting})
        put({i: [CORRECTION_SUPPORTED] for i in waiting if awaits_corrections(atoms[i], stances[1])})
        verdicts |= {i: decide(rule_set, items[i], atoms[i], step) for i in waiting}
        undecided = waiting if for_status else []
        while undecided := [i for i in undecided if not verdicts[i].final and _next(planned[i], atoms[i])]:
            put({i: _next(planned[i], atoms[i]) for i in undecided})
            verdicts |= {i: decide(rule_set, items[i], atoms[i], step) for i in undecided}
        waiting = [i for i in waiting if not _finished(rule_set, items[i], verdicts[i])]
    return [(verdicts[i], atoms[i]) for i in range(len(items))]


def _next(questions: Sequence[str], atoms: Sequence[Atom]) -> list[str]:
    """One that is still to be asked, if any. Corrections go first: they are few, and most rules read them."""
    unasked = {atom.question for atom in atoms if atom.state == "not_asked"}
    return [each for each in (CORRECTION_SUPPORTED, *questions) if each in unasked and each in questions][:1]


def with_answers(atoms: Iterable[Atom], answers: Iterable[Atom]) -> list[Atom]:
    return list({(atom.question, atom.slot): atom for atom in (*atoms, *answers)}.values())


def _finished(rule_set: RuleSet, item: Item, verdict: Verdict) -> bool:
    return verdict.final or verdict.steps == len(rule_set.dnf(item.setting).steps)


def _within(result: Status, risk: float, limits: Thresholds) -> float:
    """The layer's risk, kept on the side of the threshold that the status is on."""
    if result == "contradicted":
        return max(risk, limits.contradicted_from)
    return min(risk, limits.supported_up_to) if result == "supported" else risk


def _with_accusers(stances: dict[str, Stance], tried: Sequence[Working], result: Status) -> dict[str, Stance]:
    """A contradicted claim is shown with just the passages that meet a rule."""
    accusing = {each.passage_id for each in tried if each.holds and each.rule.label == "false"}
    if result == "contradicted":
        stances = {id_: "neutral" if each == "contradicts" else each for id_, each in stances.items()}
    return stances if result == "disputed" else stances | dict.fromkeys(accusing, "contradicts")


def _without_idle_helpers(
    stances: dict[str, Stance], atoms: Sequence[Atom], limits: Thresholds, quoted: str
) -> dict[str, Stance]:
    """Where the quoted passage supports the claim alone, one that only helps is not shown as support."""
    whole = [each for each in atoms if each.question == limits.supports_question and not each.part]
    alone = {each.passage_id for each in whole if each.value is not None and each.value >= limits.supports}
    helpers = {each.passage_id for each in whole} - alone if quoted in alone else set()
    return {
        id_: "neutral" if id_ in helpers and each == "supports" else each for id_, each in stances.items()
    }


def _weightiest(
    dnf: Dnf, reading: Reading, atoms: Sequence[Atom], result: Status, risk: float
) -> Rule | None:
    """Soft gates can open although a condition fails. Such a rule is not named."""
    label = "false" if result in _ACCUSING or (result != "supported" and risk >= 0.5) else "true"
    holding = [
        (rule.weight * activation, rule)
        for rule, activation in zip(dnf.rules, reading.activations, strict=True)
        if rule.label == label
        and activation > 0
        and all(_holds(dnf, name, weight > 0, atoms) for name, weight in rule.conditions.items())
    ]
    return max(holding, key=lambda pair: pair[0])[1] if holding else None


def _holds(dnf: Dnf, question: str, is_yes: bool, atoms: Sequence[Atom]) -> bool:
    """By the answers as given and as corrected for bias. One that is lacking is neither a yes nor a no."""
    predicate = dnf.predicates[question]
    values = [each.value for each in counted(atoms) if each.question == question]
    if not values:
        return not is_yes and question not in SAMENESS and predicate.strongest
    sign = 1 if is_yes else -1
    met = [each is not None and min(sign * each, sign * predicate.read(each)) > 0 for each in values]
    return any(met) if is_yes and predicate.strongest else all(met)
