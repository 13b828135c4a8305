"""What is said of every verdict with no model: its rule, what would change it, and its explanation."""

from teller.decision.exact import Comparison
from teller.decision.flips import Flip
from teller.decision.rules import Dnf
from teller.decision.verdicts import Verdict
from teller.explain.accounts import account
from teller.items import Item

NO_RULE = "A status needs a passage that clearly takes a side, and none was found."

_CORRECTED = {
    True: "a passage supports the claim once one point in it is corrected",
    False: "no correction fits",
}


def rule_in_words(dnf: Dnf, verdict: Verdict) -> str:
    """The rule that the claim meets, or else what stands in the way of one."""
    if verdict.rule:
        return dnf.sentence(verdict.rule, _untested(dnf, verdict))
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
    # A rule for fact-checks has one condition, but is not near a claim that no fact-checker has rated.
    unmet = min(
        ([c for c in each.comparisons if c.is_met is False] for each in verdict.workings),
        key=lambda lacking: (
            any(c.value is None for c in lacking),
            len(lacking),
            sum(map(_distance, lacking)),
        ),
    )
    if not unmet:
        return "A status stands only if it would whatever the lacking answer was."
    return f"The nearest rule needs {', and '.join(map(_shortfall, unmet))}."


def _untested(dnf: Dnf, verdict: Verdict) -> list[str]:
    """The conditions that were passed for want of anything to test, unless they say that there is nothing."""
    met = next((each for each in verdict.workings if each.holds and each.rule == verdict.rule), None)
    return [
        each.question
        for each in (met.comparisons if met else ())
        if each.value is None and not dnf.phrase(each.question, each.need.is_yes).startswith("no ")
    ]


def _distance(comparison: Comparison) -> float:
    return 2.0 if comparison.value is None else abs(comparison.value - comparison.need.cut)


def _shortfall(comparison: Comparison) -> str:
    found = "there is none"
    if (value := comparison.value) is not None:
        # Rounded, an answer that just misses the cut would seem to meet it.
        digits = next((n for n in range(3, 17) if not comparison.need.is_met(round(value, n))), 17)
        found = f"it is {value:+.{digits}f}"
    return f"“{comparison.question.replace('_', ' ')}” at {comparison.need.in_words}, where {found}"


def flip_in_words(dnf: Dnf, item: Item, flip: Flip | None) -> str:
    if not item.passages:
        return "Only a relevant passage from a trusted source could give it a status."
    if not item.heard:
        return "Only a passage on the same subject, place and time could give it a status."
    if flip is None and all(each.review for each in item.heard):
        return "Only another rating, or another source that differs, would change its status."
    if flip is None and not any(each.is_prose or each.review for each in item.heard):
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
