from typing import Literal

from pydantic import Field

from teller.decision.settings import Status
from teller.section import Section

Opinion = Literal["commonsense", "style"]


class ExplainSettings(Section):
    """Explanations that a model writes. Every verdict also has one built from its rule and quotes."""

    model: str = "writer"
    """The language model under [models] that writes them. "" writes none."""
    judge_model: str = "reader"
    """The model that labels each opinion, rates each explanation, and says whether a passage answers."""
    guard_model: str = "stance"
    """The NLI model that checks each sentence against the evidence."""
    claims: int = Field(default=0, ge=0, le=15)
    """How many of the report's top claims get one unasked. The default writer too often bends its source."""
    budget_minutes: float = Field(default=2, gt=0, le=50)
    """No step is begun after this long. The report is written first, and the rest waits for the next."""
    opinions: list[Opinion] = Field(default_factory=list)
    """Also write these, from "commonsense" and "style". With the default judge they are near chance."""
    refine: list[Status] = Field(default_factory=list)
    """The statuses, such as "contradicted", whose explanations are refined by asking questions and looking
    up the answers. With the default writer that seldom adds anything."""
    summary: bool = False
    """Also sum up the rounds. The summary is stored, and the last round is what is published."""
    advisor_encoder: str = "FacebookAI/roberta-base"
    """The frozen encoder under the advisor. After changing it, train the advisor again."""
    retrain_advisor: bool = False
    """Train the advisor again at each weekly retraining."""
