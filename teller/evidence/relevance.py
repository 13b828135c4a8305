"""Relevance: the probability that a passage is on a claim's subject."""

import json
import math
from functools import cache
from pathlib import Path

RELEVANCE_MODEL = Path(__file__).with_name("relevance.json")

# With no reranker the cosine decides alone, and 0.5 is even odds.
_STEEPNESS, _EVEN = 20.0, 0.5


def relevance(similarity: float, reranked: float | None) -> float:
    """A logistic regression over the cosine and the reranker's logit."""
    if reranked is None:
        logit = _STEEPNESS * (similarity - _EVEN)
    else:
        fitted = _weights()
        logit = fitted["similarity"] * similarity + fitted["reranked"] * reranked + fitted["intercept"]
    return (1 + math.tanh(logit / 2)) / 2


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(RELEVANCE_MODEL.read_text(encoding="utf-8"))["weights"])
