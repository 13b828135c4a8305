"""Rule sets: the weights of two pruned DNF layers, with all that is needed to run and to read them."""

import math
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from teller.evidence.measures import SAMENESS
from teller.hashing import content_hash
from teller.items import Setting
from teller.section import Section

Label = Literal["true", "false"]
LABELS: tuple[Label, ...] = ("true", "false")

# Keeps atanh finite on an atom of exactly ±1.
ATOM_LIMIT = 0.999999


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


class Rule(Section):
    """A conjunction that argues for one label. A negative weight negates its predicate."""

    label: Label
    weight: float = Field(gt=0, le=1000)
    conditions: dict[str, Annotated[float, Field(ge=-1000, le=1000)]] = Field(min_length=1)

    @model_validator(mode="after")
    def _every_condition_counts(self) -> Self:
        if idle := [name for name, weight in self.conditions.items() if not weight]:
            raise ValueError(f"{idle[0]} has a weight of 0: delete it")
        return self

    @property
    def rule_id(self) -> str:
        """The same for the same logic, whatever the weights and their order."""
        return content_hash("rule/1", self.label, {name: w > 0 for name, w in self.conditions.items()})[:10]

    @property
    def logic(self) -> str:
        literals = (name if weight > 0 else f"NOT {name}" for name, weight in self.conditions.items())
        return f"{self.label} <- {' AND '.join(literals)}"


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

    def sentence(self, rule: Rule) -> str:
        others = {name: weight for name, weight in rule.conditions.items() if name not in SAMENESS}
        is_guarded = others and all(rule.conditions.get(name, 0) > 0 for name in SAMENESS)
        shown = others if is_guarded else rule.conditions
        conditions = " and ".join(self.phrase(name, weight) for name, weight in shown.items())
        guard = ", from a source that asserts it of the same subject, place and time" if is_guarded else ""
        return f"Likely {rule.label} when {conditions}{guard}."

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


class RuleSet(Section):
    format: Literal[1] = 1
    provenance: str
    evidence: Dnf
    triage: Dnf
    thresholds: Thresholds

    @model_validator(mode="after")
    def _stances_come_first(self) -> Self:
        stances = {self.thresholds.supports_question, self.thresholds.contradicts_question}
        if not stances <= set(self.evidence.steps[0].questions):
            raise ValueError("the first evidence step must ask both stance questions")
        return self

    @cached_property
    def rule_set_id(self) -> str:
        return content_hash("rule-set/1", self.model_dump(mode="json", exclude={"provenance"}))[:10]

    def dnf(self, setting: Setting) -> Dnf:
        return self.evidence if setting == "evidence" else self.triage


STARTER_RULES = Path(__file__).with_name("starter") / "rules.json"


def starter_rules() -> RuleSet:
    return RuleSet.model_validate_json(STARTER_RULES.read_bytes())
