"""A whole rule set in words."""

from teller.decision.rules import Dnf, RuleSet


def describe_rule_set(rule_set: RuleSet) -> str:
    limits = rule_set.thresholds
    return "\n".join(
        [
            f"Rule set {rule_set.rule_set_id}. {rule_set.provenance}",
            *_section("With evidence", rule_set.evidence),
            f"  Contradicted: rule risk of {limits.contradicted_from} or more, and a passage contradicts it "
            f"(probability {(limits.contradicts + 1) / 2:.2f} or more).",
            f"  Supported: rule risk of {limits.supported_up_to} or less, and a passage supports it "
            f"(probability {(limits.supports + 1) / 2:.2f} or more).",
            f"  Disputed: two documents take opposite sides "
            f"(probability {(limits.disputes + 1) / 2:.2f} or more).",
            *_section("With no evidence, giving no status", rule_set.triage),
        ]
    )


def _section(heading: str, dnf: Dnf) -> list[str]:
    lines = ["", heading if dnf.calibrated else f"{heading} (written rules, uncalibrated)"]
    for rule in dnf.rules:
        lines += [
            f"  {rule.rule_id}  {dnf.sentence(rule)}",
            f"              {rule.logic}  (weight {rule.weight})",
        ]
    return lines
