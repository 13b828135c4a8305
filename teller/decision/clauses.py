"""Where the search for cuts begins, what it may use, and the thresholds that go with its result."""

from collections.abc import Mapping, Sequence

from teller.cognition.questions import CORRECTION_SUPPORTED
from teller.decision.cuts import Clause, Cutter
from teller.decision.examples import Example
from teller.decision.panel import Panel
from teller.decision.plain import WRITTEN_RULES, accusations, stance_questions
from teller.decision.rules import LABELS, WRITTEN_RISK, Label, Need, Rule, RuleSet, Thresholds
from teller.decision.settings import TrainingSettings
from teller.evidence.measures import CONFLICT_PLAIN, OF_THE_CONFLICT, SAMENESS

_DISPUTES = 0.9
_SUPPORTED_UP_TO, _CONTRADICTED_FROM = 0.25, 0.75
_NO_STATUS = 0.5


def fitted_clauses(
    panel: Panel,
    settings: TrainingSettings,
    examples: Sequence[Example],
    pruned: Sequence[Rule],
    live: RuleSet | None,
) -> list[tuple[Label, Clause, float]]:
    """Each with its label and its risk. A label that none is precise enough for gets one that only weighs."""
    limits, found = thresholds_for(panel, ()), []
    answered = {a.question for each in examples for a in each.atoms if a.value is not None}
    if not any(a.question == CORRECTION_SUPPORTED and a.passage_id for each in examples for a in each.atoms):
        answered.discard(CORRECTION_SUPPORTED)
    predicates = {name: panel.predicate(name) for name in answered & panel.predicates.keys()}
    weighed = {name for rule in pruned for name in rule.conditions}
    for label in LABELS:
        first = _in_force(label, live) or (
            accusations(panel) if label == "false" else [{limits.supports_question: Need(True, 0)}]
        )
        named = {name: need.is_yes for clause in first for name, need in clause.items()}
        named |= {n: w > 0 for rule in pruned if rule.label == label for n, w in rule.conditions.items()}
        leanings = {name: settings.signs.get(name, panel.predicates[name].points_to) for name in predicates}
        literals = {
            name: leanings[name] == label if leanings[name] else named[name]
            for name in sorted(predicates.keys() - set(settings.forbid))
            if name in named or (name in weighed and leanings[name])
        }
        cutter = Cutter(label, examples, predicates, literals, limits, settings)
        clauses = cutter.edited(_permitted(first, literals, answered, limits))
        found += [(label, clause, cutter.risk(clause, WRITTEN_RISK[label])) for clause in clauses]
        if not clauses:
            weighing = [rule.needs for rule in pruned if rule.label == label]
            found += [(label, clause, _NO_STATUS) for clause in weighing]
    return found


def thresholds_for(panel: Panel, rules: Sequence[Rule]) -> Thresholds:
    """Wide enough to trust each rule that was found. A passage takes a side at better than even odds."""
    supports, contradicts = stance_questions(panel.questions)
    risks = [rule.stated_risk for rule in rules]
    return Thresholds(
        supports_question=supports,
        contradicts_question=contradicts,
        supports=0.0,
        contradicts=0.0,
        disputes=_DISPUTES,
        supported_up_to=max([_SUPPORTED_UP_TO, *(each for each in risks if each < _NO_STATUS)]),
        contradicted_from=min([_CONTRADICTED_FROM, *(each for each in risks if each > _NO_STATUS)]),
    )


def _in_force(label: Label, live: RuleSet | None) -> list[Clause]:
    if not (live and live.evidence.is_exact):
        return []
    fixed = {rule.rule_id for rule in WRITTEN_RULES}
    return [
        {name: need for name, need in rule.needs.items() if name not in SAMENESS}
        for rule in live.evidence.rules
        if rule.label == label and rule.rule_id not in fixed and live.thresholds.trusts(rule)
    ]


def _permitted(
    clauses: Sequence[Clause], literals: Mapping[str, bool], answered: set[str], limits: Thresholds
) -> list[Clause]:
    """Less what the desk's controls bar. A clause that loses what names its conflict is dropped whole."""
    naming = {CORRECTION_SUPPORTED, limits.contradicts_question, *(set(OF_THE_CONFLICT) & answered)}
    kept: dict[frozenset[str], Clause] = {}
    for clause in clauses:
        rest = {name: need for name, need in clause.items() if literals.get(name) == need.is_yes}
        lost = {name for name in clause.keys() - rest.keys() if clause[name].is_yes}
        is_for_a_loose_conflict = clause.get(CONFLICT_PLAIN) == (True, 0) and CONFLICT_PLAIN in lost
        if rest.keys() - set(OF_THE_CONFLICT) and not (lost & naming or is_for_a_loose_conflict):
            kept.setdefault(frozenset(rest), rest)
    return list(kept.values())
