"""What goes into the claims stage, and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

ArticlePart = Literal["title", "text", "summary"]
Reason = Literal[
    "question", "prediction", "opinion", "debunked", "satire", "needs_context", "ungrounded", "signpost"
]


@dataclass(frozen=True)
class ArticleText:
    title: str
    text: str
    url: str | None = None
    categories: Sequence[str] = ()


@dataclass(frozen=True)
class Sentence:
    """`wording` is exactly `part[start_offset:end_offset]`."""

    wording: str
    part: ArticlePart
    start_offset: int
    end_offset: int


@dataclass(frozen=True)
class Statement:
    """A sentence as a claim that stands alone, or with the reason why it is set aside."""

    sentence: Sentence
    claim: str
    speaker: str | None = None
    reason: Reason | None = None
    checkworthiness: float = 0.0
    reliance: float = 0.0
    """How much it leans on its article, from 0 for a claim that stands alone."""
