"""From labelled atoms to a rule set: train, prune, find the cuts, then calibrate it as served."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from teller.decision import layer
from teller.decision.calibration import calibrated, short, without_hasty_stops
from teller.decision.clauses import fitted_clauses, thresholds_for
from teller.decision.examples import Example, false_flags
from teller.decision.joining import weighed_rules
from teller.decision.panel import Panel
from teller.decision.plain import SERIES_RULES, UNCALIBRATED, WRITTEN_RULES, stance_questions, with_even_cuts
from teller.decision.pruning import MOST_RULES, prune
from teller.decision.rules import ATOM_LIMIT, LABELS, Dnf, Predicate, Rule, RuleSet, Step, Thresholds
from teller.decision.settings import TrainingSettings
from teller.decision.training import Guidance, LayerWeights, Sample, train
from teller.errors import InputError
from teller.evidence.measures import MEASURES, OF_THE_CONFLICT, SAMENESS
from teller.items import Atom, Setting

LEANINGS = {"false": 1.0, "true": -1.0, None: 0.0}
_FEWEST_OF_EACH = 2
# An NLI model is nearly always sure, and much of what it knows is in how sure. This keeps 99% from 99.9%.
_STANCE_SCALE = 0.25
# A passage that is about something else has no stance at all, so these conditions need little weight to bind.
_SAMENESS_WEIGHT = 0.1


@dataclass(frozen=True)
class Fitter:
    panel: Panel
    settings: TrainingSettings

    def rule_set(
        self, examples: Sequence[Example], provenance: str, fallback: RuleSet | None = None
    ) -> RuleSet:
        """The evidence rules of `fallback` are kept when too few examples have evidence."""
        evidenced = [example for example in examples if example.documents]
        questions = {name for name, each in self.panel.predicates.items() if each.setting == "triage"}
        plain = [example for example in examples if not example.silent]
        asked = [each for each in plain if any(atom.question in questions for atom in each.atoms)]
        triage = self._triage(asked or plain)
        # With fewer of a label than this, no threshold could be shown to reach the precision.
        needed, counts = 1 / (1 - self.settings.precision), Counter(each.label for each in evidenced)
        if fallback and not (can_learn_from(evidenced) and min(counts.values()) >= needed):
            return RuleSet(
                provenance=provenance,
                evidence=fallback.evidence,
                triage=triage,
                thresholds=fallback.thresholds,
            )
        evidence, thresholds = self._evidence(evidenced, fallback)
        rule_set = RuleSet(provenance=provenance, evidence=evidence, triage=triage, thresholds=thresholds)
        return without_hasty_stops(rule_set, evidenced, self.settings.pruning_budget, self.settings.base_rate)

    def _triage(self, examples: Sequence[Example]) -> Dnf:
        predicates = self._predicates("triage", examples)
        pruned, _ = self._pruned(predicates, examples, MOST_RULES)
        return self._dnf("triage", named_rules(pruned, list(predicates)), predicates, examples)

    def _evidence(self, examples: Sequence[Example], live: RuleSet | None) -> tuple[Dnf, Thresholds]:
        """The pruned layer says which predicates count, and for which label. Cuts are then found on those."""
        forbidden = set(self.settings.forbid)
        # Labels never come with a fact-check of their own claim, and a sum needs no labels to vouch for it.
        written = [rule for rule in WRITTEN_RULES if not rule.conditions.keys() & forbidden]
        predicates = self._predicates("evidence", examples)
        names = list(predicates)
        room = MOST_RULES - sum(rule not in SERIES_RULES for rule in written)
        pruned, sample = self._pruned(predicates, examples, room)
        clauses = fitted_clauses(self.panel, self.settings, examples, named_rules(pruned, names), live)
        learned = weighed_rules(clauses, pruned, names, sample, self._guidance(names))
        rules = (*self._with_sameness(learned, examples), *with_even_cuts(written))
        return self._dnf("evidence", rules, predicates, examples), thresholds_for(self.panel, learned)

    def _pruned(
        self, predicates: Mapping[str, Predicate], examples: Sequence[Example], room: int
    ) -> tuple[LayerWeights, Sample]:
        """The layer, and all the examples as it reads them."""
        summaries = np.array([layer.summaries(predicates, each.atoms) for each in examples])
        labels, validates = false_flags(examples).astype(np.int64), np.array([e.validation for e in examples])
        training, validation = (Sample(summaries[rows], labels[rows]) for rows in (~validates, validates))
        guidance, everything = self._guidance(list(predicates)), Sample(summaries, labels)
        whole = train(training, validation, guidance)
        return prune(whole, everything, self.settings.pruning_budget, guidance, room), everything

    def _dnf(
        self,
        setting: Setting,
        rules: Sequence[Rule],
        predicates: Mapping[str, Predicate],
        examples: Sequence[Example],
    ) -> Dnf:
        plan = self._plan(setting, rules)
        dnf = Dnf(
            predicates={
                name: predicates.get(name) or self.panel.predicate(name) for step in plan for name in step
            },
            rules=tuple(rules),
            steps=tuple(Step(questions=step, calibration=UNCALIBRATED) for step in plan),
        )
        return calibrated(dnf, examples, self.settings.base_rate)

    def _with_sameness(self, rules: Sequence[Rule], examples: Sequence[Example]) -> list[Rule]:
        """These hold for every passage that has a stance, so they cannot be learned, and are written in."""
        known = {atom.question for each in examples for atom in each.atoms} - set(self.settings.forbid)
        added = {name: _SAMENESS_WEIGHT for name in SAMENESS if name in known}
        return [rule.model_copy(update={"conditions": rule.conditions | added}) for rule in rules]

    def _guidance(self, names: Sequence[str]) -> Guidance:
        """Some rules would fit the labels and still be unjust, or read so.

        None may hold because the evidence is off the subject, or because it is silent: a rule for false needs
        a passage that contradicts, and one for true a passage that supports. The desk's signs outrank this.
        """
        settings, each = self.settings, self.panel.predicates
        leanings = [LEANINGS[settings.signs.get(name, each[name].points_to)] for name in names]
        free = np.array(
            [settings.signs.get(name, each[name].points_to) == each[name].points_to for name in names]
        )
        anchors = np.array(
            [[each[name].stance == side for name in names] for side in ("supports", "contradicts")]
        )
        affirmed = np.isin(names, ["passage_relevant"])
        return Guidance(
            np.array(leanings), np.isin(names, settings.pin), settings.seed, affirmed & free, anchors & free
        )

    def _predicates(self, setting: Setting, examples: Sequence[Example]) -> dict[str, Predicate]:
        atoms = [atom for each in examples for atom in each.atoms if atom.value is not None]
        written = {*SAMENESS, *(name for rule in WRITTEN_RULES for name in rule.conditions)}
        written |= set(OF_THE_CONFLICT) - set(self.settings.pin)
        answered = {atom.question for atom in atoms} - written
        predicates = {
            name: self.panel.predicate(name)
            for name, each in self.panel.predicates.items()
            if each.setting == setting and name in answered and name not in self.settings.forbid
        }
        if not predicates:
            raise InputError(f"No {setting} predicate is left to learn from: forbid fewer.")
        if setting == "triage":
            return centred(predicates, atoms)
        return {
            name: each.model_copy(update={"scale": _STANCE_SCALE})
            if self.panel.predicates[name].stance
            else each
            for name, each in predicates.items()
        }

    def _plan(self, setting: Setting, rules: Sequence[Rule]) -> list[tuple[str, ...]]:
        """Stances and what is free first; then one-prompt questions, the weightiest first."""
        effect: dict[str, float] = {}
        for rule in rules:
            for name, weight in rule.conditions.items():
                effect[name] = effect.get(name, 0.0) + abs(weight) * rule.weight
        if setting == "triage":
            return [tuple(effect)]
        first = (*stance_questions(self.panel.questions), *(name for name in MEASURES if name in effect))
        rest = sorted(
            effect.keys() - set(first),
            key=lambda n: (self.panel.questions[n].passages != "together", -effect[n], n),
        )
        return [first, *((name,) for name in rest)]


def centred(
    predicates: Mapping[str, Predicate], atoms: Sequence[Atom], sharpness: float = 0.5
) -> dict[str, Predicate]:
    """With no evidence a small model answers nearly all alike, so "yes" becomes "more than usual"."""
    changed = {}
    for name, predicate in predicates.items():
        values = [atom.value for atom in atoms if atom.question == name and atom.value is not None]
        logits = np.arctanh(np.clip(values or [0.0], -ATOM_LIMIT, ATOM_LIMIT))
        centring = {"centre": short(np.median(logits)), "scale": short(sharpness / max(logits.std(), 0.01))}
        changed[name] = predicate.model_copy(update=centring)
    return changed


def can_learn_from(examples: Sequence[Example]) -> bool:
    """Both labels occur a few times in training and in validation."""
    counts = Counter((example.label, example.validation) for example in examples)
    return all(
        counts[label, validation] >= _FEWEST_OF_EACH for label in LABELS for validation in (False, True)
    )


def named_rules(weights: LayerWeights, names: Sequence[str]) -> tuple[Rule, ...]:
    rules = [
        Rule(
            label=LABELS[int(labels.argmax())],
            weight=short(labels.max()),
            conditions={names[i]: short(row[i]) for i in np.argsort(-abs(row)) if row[i]},
        )
        for row, labels in zip(weights.conditions, weights.rules.T, strict=True)
    ]
    return tuple(sorted(rules, key=lambda rule: (rule.label, -rule.weight)))
