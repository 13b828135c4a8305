"""What is said of every verdict with no model: its rule, what would change it, and its explanation."""

from teller.decision.exact import Comparison
from teller.decision.flips import Flip
from teller.decision.rules import Dnf
from teller.decision.verdicts import Verdict
from teller.explain.accounts import account
from teller.items import Item

NO_RULE = "A status needs a passage that takes a side, and none does."

_CORRECTED = {
    True: "a passage supports the claim once one point in it is corrected",
    False: "no correction fits",
}


def rule_in_words(dnf: Dnf, verdict: Verdict) -> str:
    """The rule that the claim meets, or else what stands in the way of one."""
    if verdict.rule:
        return dnf.sentence(verdict.rule)
    if verdict.status == "disputed":
        return "Disputed when two documents clearly take opposite sides."
    if not (verdict.workings or set(verdict.stances.values()) - {"neutral"}):
        return NO_RULE
    if not dnf.is_exact:
        return f"This rule set weighs all the answers together, and gives a rule risk of {verdict.risk:.2f}."
    if not verdict.workings:
        return "A passage takes a side, but the rules for that side are not sure enough to give a status."
    if len({each.rule.label for each in verdict.workings if each.holds}) > 1:
        return "A rule for true and a rule for false are both met, so neither gives a status."
    unmet = min(
        ([c for c in each.comparisons if c.is_met is False] for each in verdict.workings),
        key=lambda lacking: (len(lacking), sum(map(_distance, lacking))),
    )
    if not unmet:
        return "A status stands only if it would whatever the lacking answer was."
    return f"The nearest rule needs {', and '.join(map(_shortfall, unmet))}."


def _distance(comparison: Comparison) -> float:
    return 2.0 if comparison.value is None else abs(comparison.value - comparison.need.cut)


def _shortfall(comparison: Comparison) -> str:
    found = "there is none" if comparison.value is None else f"it is {comparison.value:+.3f}"
    return f"“{comparison.question.replace('_', ' ')}” at {comparison.need.in_words}, where {found}"


def flip_in_words(dnf: Dnf, item: Item, flip: Flip | None) -> str:
    if not item.passages:
        return "Only a relevant passage from a trusted source could give it a status."
    if not item.heard:
        return "Only a passage on the same subject, place and time could give it a status."
    if flip is None and any(each.calculation for each in item.passages):
        return "Only a revision of these figures, or another source that differs, would change its status."
    if flip is None:
        return "No small change of answers would change its status."
    findings = " and ".join(
        dnf.phrase(name, 1 if yes else -1) if name in dnf.predicates else _CORRECTED[yes]
        for name, yes in flip.answers.items()
    )
    return f"It would be {flip.status} if the models were sure that {findings}."


def explain(
    dnf: Dnf, item: Item, verdict: Verdict, has_citations: bool = False, figures: str | None = None
) -> str:
    """`figures` says why a series has no say. The rule is left to `rule_in_words`."""
    return f"Unverified. {figures}" if figures and not item.heard else account(item, verdict, has_citations)
