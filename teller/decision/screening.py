"""Sparing the stance model the claims in which a far smaller one finds nothing that could give a status.

The screen can only withhold a status. Every status still comes from the stance model's own answers.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from teller.cognition.protocols import Answerer
from teller.cognition.questions import CORRECTION_SUPPORTED
from teller.decision.panel import Asker, Panel
from teller.decision.rules import RuleSet
from teller.decision.verdicts import Ask, Verdict, decide, judge
from teller.evidence.measures import CONFLICT_PLAIN
from teller.items import Atom, Item

SCREENED_OUT = "a smaller model found nothing in the passages that could give a status"
# As an atom: one chance in a hundred.
_FAINTEST_LEAN = -0.98


def judge_for_status(
    rule_set: RuleSet, panel: Panel, items: Sequence[Item], ask: Ask, screen: Answerer | None
) -> list[tuple[Verdict, list[Atom]]]:
    """The statuses of `judge`, for fewer questions. A risk rests only on those that were asked."""
    unasked = [panel.unasked(item) for item in items]
    idle = {i for i, item in enumerate(items) if not item.passages}
    if screen and allows_screen(rule_set):
        for i in _screened_out(rule_set, panel, items, unasked, screen):
            idle.add(i)
            unasked[i] = [_marked(atom, rule_set.thresholds.stance_questions) for atom in unasked[i]]
    asked = [i for i in range(len(items)) if i not in idle]
    judged = iter(
        judge(rule_set, [items[i] for i in asked], [unasked[i] for i in asked], ask, for_status=True)
    )
    return [
        (decide(rule_set, item, atoms), atoms) if i in idle else next(judged)
        for i, (item, atoms) in enumerate(zip(items, unasked, strict=True))
    ]


def allows_screen(rule_set: RuleSet) -> bool:
    """It was measured where a passage takes a side only if that is likelier than not."""
    return min(rule_set.thresholds.supports, rule_set.thresholds.contradicts) >= 0


def was_screened_out(atoms: Iterable[Atom]) -> bool:
    return any(atom.reason == SCREENED_OUT for atom in atoms)


def _screened_out(
    rule_set: RuleSet, panel: Panel, items: Sequence[Item], unasked: Sequence[list[Atom]], screen: Answerer
) -> list[int]:
    """A fact-check or a calculation takes a side with no model, so its claim is never screened."""
    supports, _ = stances = rule_set.thresholds.stance_questions
    read = [i for i, item in enumerate(items) if all(each.is_prose for each in item.passages)]
    asker = Asker(panel.questions, {panel.questions[name].model: screen for name in stances})
    answers = asker.ask([(items[i], stances) for i in read])
    return [
        i
        for i, atoms in zip(read, answers, strict=True)
        if atoms
        and not any(
            atom.question == supports or _could_accuse(atom.passage_id, unasked[i])
            for atom in atoms
            if atom.value is None or atom.value > _FAINTEST_LEAN
        )
    ]


def _could_accuse(passage_id: str | None, atoms: Sequence[Atom]) -> bool:
    """An accusation needs a conflict that is plain, or a correction that could be confirmed."""
    own = {atom.question: atom.value for atom in atoms if atom.passage_id == passage_id}
    plain = own.get(CONFLICT_PLAIN)
    return plain is None or plain > 0 or CORRECTION_SUPPORTED in own


def _marked(atom: Atom, stances: Collection[str]) -> Atom:
    return replace(atom, reason=SCREENED_OUT) if atom.question in stances else atom
