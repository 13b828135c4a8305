"""How far each rationale leans to true or to false, from a model's probabilities."""

import math
from collections.abc import Sequence

from teller.cognition.protocols import Answerer, Prompt
from teller.decision.rules import ATOM_LIMIT
from teller.explain.records import Case, Opinion
from teller.prompts import judgements

_NO_CLAIM = "N/A"


def by_evidence(entailment: Answerer, cases: Sequence[Case]) -> list[float]:
    """Of the passages read together, which no single atom has asked."""
    read = [("\n".join(quote.text for quote in case.quotes), case.claim) for case in cases]
    prompts = [Prompt(*each, label) for each in read for label in ("entailment", "contradiction")]
    values = [each.value or 0.0 for each in entailment.answer(prompts)]
    return [(true - false) / 2 for true, false in zip(values[::2], values[1::2], strict=True)]


def by_opinion(judge: Answerer, kind: Opinion, claims: Sequence[str]) -> list[float]:
    """A small judge says no to nearly anything. So it is asked both ways round, and its answer about no claim
    at all is taken off (contextual calibration, Zhao et al. 2021)."""
    sides = (margins(judge, judgements()[way][kind], [_NO_CLAIM, *claims]) for way in ("labels", "opposites"))
    empty, *leans = (one - other for one, other in zip(*sides, strict=True))
    return [math.tanh(lean - empty) for lean in leans]


def margins(judge: Answerer, question: str, claims: Sequence[str]) -> list[float]:
    """Half the log-odds of a yes."""
    answers = judge.answer([Prompt(f"Claim: {claim}", question) for claim in claims])
    return [math.atanh(ATOM_LIMIT * (each.value or 0.0)) for each in answers]
