from typing import Literal, Self

from pydantic import Field, model_validator

from teller.section import Section

Status = Literal["supported", "contradicted", "disputed", "unverified"]
NEWS_BASE_RATE = 0.02


class ScoringSettings(Section):
    """Asking the models about claims."""

    budget_minutes: float = Field(default=30, gt=0)
    """A run starts no batch after this long. What is left waits for the next run, and the report says so."""
    recheck_days: int = Field(default=7, ge=0, le=3650)
    """A claim seen this recently is checked again when the evidence, rules or questions change."""
    audit_share: float = Field(default=0.02, ge=0, le=1)
    """The share of claims that are asked every question, needed or not, so that drift can be seen."""
    risk_questions: bool = False
    """Also ask the feeds' claims the questions that cannot change their status, such as those of triage. They
    move `risk` in the marts, and nothing in a report."""
    screen: bool = True
    """Do not ask the default stance model about a feed's claim in which a smaller one finds nothing that
    could give a status."""
    batch_size: int = Field(default=128, ge=1, le=100_000)
    """How many claims a scoring task takes, and a killed one can lose. One with evidence counts as eight.
    On a GPU, try 16384."""
    models: dict[str, str] = Field(default_factory=dict)
    """Sends a question to another of the [models], as in { message_true = "my_server" }."""
    base_rate: float = Field(default=NEWS_BASE_RATE, ge=0.001, le=0.99)
    """The share of the desk's claims that are false, which risk is calibrated to. From 50 rulings on spot
    checks, it is drawn towards what those show. It never changes a status."""


class TrainingSettings(Section):
    """Learning rules from the desk's labels."""

    min_labels: int = Field(default=50, ge=20)
    """With fewer labels than this, the weekly retraining is skipped."""
    precision: float = Field(default=0.94, gt=0.5, lt=1)
    """The share of `supported` and of `contradicted` verdicts that must be right on the labelled claims."""
    pruning_budget: float = Field(default=0.01, ge=0, le=0.1)
    """How much AUC, and how much accuracy, may be given up in all for shorter rules."""
    seed: int = Field(default=0, ge=0, lt=2**32)
    """The same labels and seed give the same rules."""
    base_rate: float = Field(default=0.5, ge=0.01, le=0.99)
    """Rules and their thresholds are fitted as if this share of claims were false, whatever share of the
    labels is. If it is set and scoring.base_rate is not, it stands for that too."""
    fact_check_days: int = Field(default=90, ge=0, le=3650)
    """Fact-checks this recent, rated true or false, become labels. 0 takes none."""
    fact_checks_per_week: int = Field(default=200, ge=1)
    """The most that one retraining takes, the newest first. Each costs a few seconds to score."""
    approval: bool = False
    """Better rules wait for a person to approve them, in the desk's pages or with `teller rules promote`."""
    pin: list[str] = Field(default_factory=list)
    """Predicates that the rules must use."""
    forbid: list[str] = Field(default_factory=list)
    """Predicates that the rules must not use."""
    signs: dict[str, Literal["true", "false"]] = Field(default_factory=dict)
    """The label that a predicate's yes must speak for, as in { inflammatory = "false" }."""

    @model_validator(mode="after")
    def _not_both(self) -> Self:
        if both := sorted(set(self.pin) & set(self.forbid)):
            raise ValueError(f"{both[0]} is both pinned and forbidden")
        return self
