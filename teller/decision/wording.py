"""A rule with cuts as a plain sentence, each part of which is true of any claim that meets the rule."""

from collections.abc import Sequence
from typing import NamedTuple

from teller.evidence.measures import SAMENESS

_CLEAR, _FAR = 0.9, 0.5
_PASSAGE = "a passage "
_GUARD = " Only what a source asserts of the same subject, place and time counts."
# By what a yes means. A question that a desk has reworded gets the general forms.
_VERBS = {
    "a passage supports the claim": ("supports", "supporting"),
    "a passage contradicts the claim": ("contradicts", "contradicting"),
}
_CORRECTED = "a passage supports the claim once one point in it is corrected"
_TOGETHER = "the passages together say it is true"


class Condition(NamedTuple):
    question: str
    yes: str
    no: str
    is_yes: bool
    cut: float
    is_of_the_quote: bool
    """A yes is asked of the quoted passage, so that all such conditions are about the same one."""


def rule_sentence(label: str, conditions: Sequence[Condition]) -> str:
    others = [each for each in conditions if each.question not in SAMENESS]
    guards = {each.question for each in conditions if each.is_yes and each.cut >= 0}
    is_guarded = bool(others) and guards >= set(SAMENESS)
    own, rest = [], []
    for each in others if is_guarded else conditions:
        phrase = _phrase(each)
        if each.is_of_the_quote and phrase.startswith(_PASSAGE):
            own.append(phrase.removeprefix(_PASSAGE))
        else:
            rest.append(phrase)
    clauses = [_PASSAGE + _listed(own, " and "), *rest] if own else rest
    said = _listed(clauses, ", and ") or "a passage takes that side"
    opening, claim, following = said.partition("the claim")
    following = following.replace("the claim's", "its").replace("the claim", "it")
    return f"Likely {label} when {opening}{claim}{following}.{_GUARD * is_guarded}"


def _phrase(condition: Condition) -> str:
    """A cut beyond 0 on the other answer's side is met by that answer too, if it is faint."""
    yes, is_yes = condition.yes, condition.is_yes
    demand = condition.cut if is_yes else -condition.cut
    if demand < 0 and is_yes:
        return (
            "the passages together leave room for it to be true"
            if yes == _TOGETHER
            else f"it may be that {yes}"
        )
    if demand < -_FAR:
        return f"it is not certain that {yes}"
    if demand < 0:
        return yes.replace("say", "do not clearly say") if yes == _TOGETHER else f"it is not clear that {yes}"
    if yes in _VERBS and is_yes and demand >= _CLEAR:
        return f"a passage clearly {_VERBS[yes][0]} the claim"
    if yes in _VERBS and not is_yes and demand >= _FAR:
        return f"no passage comes close to {_VERBS[yes][1]} the claim"
    if yes == _CORRECTED and is_yes:
        return "a passage would support the claim with one point corrected"
    return yes if is_yes else condition.no


def _listed(parts: Sequence[str], last: str) -> str:
    return last.join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
