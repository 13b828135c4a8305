"""A whole rule set in words."""

from teller.decision.rules import Dnf, RuleSet, Thresholds
from teller.decision.witnesses import CERTAIN, CONFIRMED, RELEVANT_ENOUGH_TO_ACCUSE, SURE


def describe_rule_set(rule_set: RuleSet) -> str:
    steps = steps_by_hand(rule_set)
    return "\n".join(
        [
            f"Rule set {rule_set.rule_set_id}. {rule_set.provenance}",
            *_section("With evidence", rule_set.evidence, rule_set.thresholds),
            "",
            "From atoms to a status",
            *(f"  {number}. {step}" for number, step in enumerate(steps, start=1)),
            *_section("With no evidence, giving no status", rule_set.triage, rule_set.thresholds),
        ]
    )


def steps_by_hand(rule_set: RuleSet) -> list[str]:
    """All that lies between a claim's atoms and its status, besides the rules themselves."""
    limits = rule_set.thresholds
    supports, contradicts = limits.stance_questions
    corrected = f"{contradicts} is above 0 and correction_supported is {CONFIRMED:g} or more"
    clearly_against = (
        f"{corrected}; or if passage_relevant is {2 * RELEVANT_ENOUGH_TO_ACCUSE - 1:.2g} or more, and "
        f"{contradicts} is {SURE:g} or more with a conflict_plain of 1, or {CERTAIN:g} or more with a "
        f"conflict_plain of 0.5 and no {supports} above 0"
    )
    backing = (
        f"A passage is for the claim if {supports} is {limits.supports:g} or more, and above {contradicts}, "
        "and figures_differ is not 1. A rating or a calculation stands in for those two questions. Where a "
        "claim states two facts, support for one counts for no more than the best support for the other."
    )
    dispute = (
        f"Disputed: one document is for the claim at {limits.disputes:g} or more, and another is as clearly "
        f"against it. That is so if {clearly_against}."
    )
    if not rule_set.evidence.is_exact:
        return [
            backing,
            dispute,
            "These rules have no cuts: their weights give a rule risk, which cannot be worked out by hand.",
            f"Contradicted: a rule risk of {limits.contradicted_from} or more, and a passage is against it "
            f"in one of those ways, at {limits.contradicts:g} or more.",
            f"Supported: a rule risk of {limits.supported_up_to} or less, and a passage is for it.",
        ]
    return [
        backing,
        f"A passage is against it if {corrected}; or if conflict_plain is above 0, and {contradicts} is "
        f"{limits.contradicts:g} or more, and above {supports}.",
        dispute,
        "Otherwise try each rule on each passage of its side. Test ≥ on that passage's own atom, where "
        "each has one, and ≤ on the highest atom of any. With no atom, ≤ is met and ≥ fails, except on "
        "sameness, relevance and conflict_plain, which a fact-check or a calculation does not have.",
        "Contradicted: a rule for false is met, and none for true. Supported: the reverse. Else unverified.",
    ]


def _section(heading: str, dnf: Dnf, limits: Thresholds) -> list[str]:
    lines = ["", heading if dnf.calibrated else f"{heading} (written rules, uncalibrated)"]
    for rule in dnf.rules:
        if not dnf.is_exact:
            detail = f"{rule.logic}  (weight {rule.weight})"
        else:
            idle = "" if limits.trusts(rule) else ", so it gives no status"
            detail = f"{rule.label} <- {rule.test}  (rule risk {rule.stated_risk:g}{idle})"
            if weighed := [name for name in rule.conditions if name not in rule.needs]:
                detail += f"; its risk also weighs {', '.join(weighed)}"
        lines += [f"  {rule.rule_id}  {dnf.sentence(rule)}", f"              {detail}"]
    return lines
