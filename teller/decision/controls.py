"""Whether a rule set does what the desk has told its rules to do."""

from teller.decision.panel import Panel
from teller.decision.rules import RuleSet
from teller.decision.settings import TrainingSettings
from teller.errors import InputError


def check_names(panel: Panel, settings: TrainingSettings) -> None:
    for name in (*settings.pin, *settings.forbid, *settings.signs):
        if name not in panel.predicates:
            raise InputError(f"There is no predicate {name}; there are: {', '.join(panel.predicates)}.")


def breaches(rule_set: RuleSet, panel: Panel, settings: TrainingSettings) -> list[str]:
    """In words."""
    check_names(panel, settings)
    uses = [
        (name, "false" if (weight > 0) == (rule.label == "false") else "true")
        for rule in (*rule_set.evidence.rules, *rule_set.triage.rules)
        for name, weight in rule.conditions.items()
    ]
    used = {name for name, _ in uses}
    return [
        *(f"{name} is pinned, and unused" for name in settings.pin if name not in used),
        *(f"{name} is forbidden, and used" for name in settings.forbid if name in used),
        *(
            f"{name} must speak for {label}, and does not"
            for name, label in settings.signs.items()
            if any(each == name and said != label for each, said in uses)
        ),
    ]
