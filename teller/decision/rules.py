"""Rule sets: the weights of two pruned DNF layers, with all that is needed to run and to read them."""

import math
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from teller.decision.wording import Condition, rule_sentence
from teller.hashing import content_hash
from teller.items import Setting
from teller.section import Section

Label = Literal["true", "false"]
LABELS: tuple[Label, ...] = ("true", "false")

# Keeps atanh finite on an atom of exactly ±1.
ATOM_LIMIT = 0.999999
NOMINAL_WEIGHT = 0.001
"""The weight of a rule or a condition that is there for its cuts alone."""
WRITTEN_RISK = {"true": 0.05, "false": 0.95}


class Predicate(Section):
    """How a question's atoms enter the layer, and what they mean."""

    version: str | None = None
    """The wording and model that the weights were fitted to. None in written rules."""
    yes: str
    no: str
    strongest: bool = False
    """Only the highest atom counts. Otherwise each one does, so a condition means "for every passage"."""
    centre: float = 0.0
    scale: float = Field(default=1.0, gt=0)

    def read(self, atom: float) -> float:
        """tanh(scale·(atanh μ − centre)), which corrects a model that leans to one answer."""
        return math.tanh(self.scale * (math.atanh(max(-ATOM_LIMIT, min(ATOM_LIMIT, atom))) - self.centre))


class Need(NamedTuple):
    """What a condition asks of an atom."""

    is_yes: bool
    cut: float

    def is_met(self, atom: float) -> bool:
        return atom >= self.cut if self.is_yes else atom <= self.cut

    @property
    def in_words(self) -> str:
        return f"{f'{self.cut:+g}' if self.cut else 0} or {'more' if self.is_yes else 'less'}"


class Rule(Section):
    """A conjunction that argues for one label. A negative weight negates its predicate."""

    label: Label
    weight: float = Field(gt=0, le=1000)
    conditions: dict[str, Annotated[float, Field(ge=-1000, le=1000)]] = Field(min_length=1)
    cuts: dict[str, Annotated[float, Field(ge=-1, le=1)]] | None = None
    """The least atom that meets a condition, or the greatest for a negated one. 0 where none is given.
    None in a rule that only weighs: a triage rule, or an evidence rule of an earlier release."""
    risk: float | None = Field(default=None, ge=0, le=1)
    """The rule risk of the claims that meet its cuts, taken together."""

    @model_validator(mode="after")
    def _every_condition_counts(self) -> Self:
        if idle := [name for name, weight in self.conditions.items() if not weight]:
            raise ValueError(f"{idle[0]} has a weight of 0: delete it")
        return self

    @model_serializer(mode="wrap")
    def _without_unset(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """A rule set's id is the hash of its dump, so a rule with no cuts must dump as it was stored."""
        return {key: value for key, value in dump(self).items() if value is not None}

    @property
    def needs(self) -> dict[str, "Need"]:
        """The conditions that an atom can fail. The others count only towards the risk."""
        cuts = self.cuts or {}
        every = {name: Need(weight > 0, cuts.get(name, 0.0)) for name, weight in self.conditions.items()}
        return {name: need for name, need in every.items() if not (need.is_met(-1) and need.is_met(1))}

    @property
    def stated_risk(self) -> float:
        return WRITTEN_RISK[self.label] if self.risk is None else self.risk

    @property
    def rule_id(self) -> str:
        """The same for the same logic, whatever the weights, the cuts and their order."""
        return content_hash("rule/1", self.label, {name: e.is_yes for name, e in self.needs.items()})[:10]

    @property
    def logic(self) -> str:
        literals = (name if need.is_yes else f"NOT {name}" for name, need in self.needs.items())
        return f"{self.label} <- {' AND '.join(literals)}"

    @property
    def test(self) -> str:
        return " AND ".join(f"{name} {'≥' if e.is_yes else '≤'} {e.cut:g}" for name, e in self.needs.items())


class Calibration(Section):
    """Platt scaling of the layer's margin."""

    slope: float = Field(gt=0)
    intercept: float

    def risk(self, margin: float) -> float:
        return (1 + math.tanh((self.slope * margin + self.intercept) / 2)) / 2


class Step(Section):
    """Questions that are asked together, and how to read the margin of a claim that needs no more."""

    questions: tuple[str, ...]
    calibration: Calibration


class Dnf(Section):
    predicates: dict[str, Predicate] = Field(min_length=1)
    rules: tuple[Rule, ...] = Field(min_length=1)
    steps: tuple[Step, ...] = Field(min_length=1)
    """The query plan, cheapest first."""

    @model_validator(mode="after")
    def _asks_what_it_uses(self) -> Self:
        asked = {name for step in self.steps for name in step.questions}
        used = {name for rule in self.rules for name in rule.conditions}
        if not used <= asked == self.predicates.keys():
            raise ValueError("the steps must ask every predicate, and the rules must use no other")
        return self

    @property
    def calibrated(self) -> bool:
        return all(predicate.version for predicate in self.predicates.values())

    @property
    def is_exact(self) -> bool:
        """Its rules' cuts give the status, and their weights only the risk."""
        return any(rule.cuts is not None for rule in self.rules)

    def sentence(self, rule: Rule, without: Collection[str] = ()) -> str:
        """In words. The cuts themselves are in the rule's `test`."""
        needs = {name: need for name, need in rule.needs.items() if name not in without}
        if not self.is_exact:
            phrases = (self.phrase(name, need.is_yes) for name, need in needs.items())
            return f"Likely {rule.label} when {' and '.join(phrases)}."
        conditions = [
            Condition(name, each.yes, each.no, need.is_yes, need.cut, need.is_yes and each.strongest)
            for name, need in needs.items()
            for each in [self.predicates[name]]
        ]
        return rule_sentence(rule.label, conditions)

    def phrase(self, name: str, sign: float) -> str:
        return self.predicates[name].yes if sign > 0 else self.predicates[name].no


class Thresholds(Section):
    """What turns risk and stances into a status. Stances are compared as atoms, in [-1, 1]."""

    supports_question: str
    contradicts_question: str
    supports: float
    contradicts: float
    disputes: float
    supported_up_to: float
    contradicted_from: float

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.supported_up_to >= self.contradicted_from:
            raise ValueError("supported_up_to must be below contradicted_from")
        if self.disputes < max(self.supports, self.contradicts):
            raise ValueError("disputes must be at least supports and contradicts")
        return self

    @property
    def stance_questions(self) -> tuple[str, str]:
        return self.supports_question, self.contradicts_question

    def trusts(self, rule: Rule) -> bool:
        """Whether a rule with cuts is sure enough to give a status."""
        risk = rule.stated_risk
        return risk >= self.contradicted_from if rule.label == "false" else risk <= self.supported_up_to


class RuleSet(Section):
    format: Literal[1] = 1
    provenance: str
    evidence: Dnf
    triage: Dnf
    thresholds: Thresholds

    @model_validator(mode="after")
    def _stances_come_first(self) -> Self:
        stances = set(self.thresholds.stance_questions)
        if not stances <= set(self.evidence.steps[0].questions):
            raise ValueError("the first evidence step must ask both stance questions")
        if self.triage.is_exact:
            raise ValueError("triage rules give no status, so they take no cuts")
        return self

    @cached_property
    def rule_set_id(self) -> str:
        return content_hash("rule-set/1", self.model_dump(mode="json", exclude={"provenance"}))[:10]

    def dnf(self, setting: Setting) -> Dnf:
        return self.evidence if setting == "evidence" else self.triage


STARTER_RULES = Path(__file__).with_name("starter") / "rules.json"


def starter_rules() -> RuleSet:
    return RuleSet.model_validate_json(STARTER_RULES.read_bytes())
