"""Rules read as plain logic: each condition sets an atom against its cut, as an editor would by hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from teller.decision.rules import Label, Need, Rule, RuleSet, Thresholds
from teller.decision.status import Status
from teller.decision.witnesses import Testimony
from teller.evidence.measures import CONFLICT_PLAIN, OF_THE_CONFLICT, SAMENESS
from teller.items import Atom

# A passage that was given without retrieval has none of these, and is not failed for that.
_TAKEN_AS_YES = (*SAMENESS, *OF_THE_CONFLICT)


@dataclass(frozen=True)
class Comparison:
    """One condition of a rule, for one passage."""

    question: str
    need: Need
    value: float | None
    """None when no atom has a value."""
    is_met: bool | None
    """None when an answer that is lacking could decide it."""


@dataclass(frozen=True)
class Working:
    """One rule, tried on one passage that may be quoted for its side."""

    rule: Rule
    passage_id: str
    comparisons: tuple[Comparison, ...]

    @property
    def holds(self) -> bool:
        return all(each.is_met for each in self.comparisons)

    @property
    def may_hold(self) -> bool:
        return all(each.is_met is not False for each in self.comparisons)


def side_of(testimony: Testimony, thresholds: Thresholds) -> Label | None:
    """The label that a passage may be quoted for. No rule can waive these conditions."""
    is_named = testimony.said.get(CONFLICT_PLAIN, 1.0) > 0
    backing, opposing = testimony.backing, testimony.opposing
    if testimony.is_corrected or (is_named and opposing >= thresholds.contradicts and opposing > backing):
        return "false"
    return "true" if backing >= thresholds.supports and backing > opposing else None


def compared(
    question: str,
    need: Need,
    strongest: bool,
    own: Testimony,
    heard: Sequence[Testimony],
    atoms: Sequence[Atom],
) -> Comparison:
    """A yes is asked of the quoted passage's own atom, and a no of every passage's.

    So is a yes to a question whose every atom counts, or that reads the passages together.
    """
    asked = [atom for atom in atoms if atom.question == question]
    is_own = need.is_yes and strongest and all(atom.passage_id for atom in asked)
    if is_own:
        asked = [atom for atom in asked if atom.passage_id == own.passage.passage_id]
    values = [atom.value for atom in asked if atom.value is not None]
    if values and any(atom.part for atom in asked):
        values = [each.said[question] for each in ([own] if is_own else heard) if question in each.said]
    is_any = need.is_yes and strongest
    value = (max if is_any or not need.is_yes else min)(values, default=None)
    if not asked:
        return Comparison(question, need, None, not need.is_yes or question in _TAKEN_AS_YES)
    is_met = None if value is None else need.is_met(value)
    # One more answer could meet a condition that needs any, or fail one that needs all.
    is_open = any(atom.value is None for atom in asked) and is_met is not is_any
    return Comparison(question, need, value, None if is_open else is_met)


def workings(rule_set: RuleSet, heard: Sequence[Testimony], atoms: Sequence[Atom]) -> Iterator[Working]:
    """The surest rule first. One that the thresholds do not trust is left out."""
    predicates, thresholds = rule_set.evidence.predicates, rule_set.thresholds
    sides = [side_of(each, thresholds) for each in heard]
    for rule in sorted(rule_set.evidence.rules, key=lambda each: -abs(each.stated_risk - 0.5)):
        for own, side in zip(heard, sides, strict=True):
            if side == rule.label and thresholds.trusts(rule):
                comparisons = (
                    compared(name, need, predicates[name].strongest, own, heard, atoms)
                    for name, need in rule.needs.items()
                )
                yield Working(rule, own.passage.passage_id, tuple(comparisons))


def status_bounds(
    tried: Sequence[Working], atoms: Sequence[Atom], thresholds: Thresholds
) -> tuple[Status, Status]:
    """At best and at worst, whatever the lacking answers are. Rules for both labels cancel out."""
    sides: dict[str, Label] = {thresholds.supports_question: "true", thresholds.contradicts_question: "false"}
    sure = {each.rule.label for each in tried if each.holds}
    possible = {each.rule.label for each in tried if each.may_hold}
    possible |= {sides[atom.question] for atom in atoms if atom.question in sides and atom.value is None}
    return _status("true" in possible, "false" in sure), _status("true" in sure, "false" in possible)


def _status(is_true: bool, is_false: bool) -> Status:
    return "unverified" if is_true == is_false else "supported" if is_true else "contradicted"
