"""What a claim takes with it from its article."""

from datetime import datetime
from functools import lru_cache

from teller.claims.records import ArticleText
from teller.items import ClaimContext
from teller.text.trimmings import dateline_place, opening_length, without_outlet

OPENING_CHARACTERS = 1000
"""A context depends on no more than this much of an article's title or text."""
_LEAD_WORDS = 60


def context_of(
    article: ArticleText, date: datetime | None = None, speaker: str | None = None
) -> ClaimContext:
    """The context of a claim that `speaker` makes in an article published at `date`."""
    headline, lead, place = _opening(
        article.title[:OPENING_CHARACTERS], article.text[:OPENING_CHARACTERS], article.url
    )
    return ClaimContext(headline or None, lead or None, date, place, speaker)


@lru_cache(maxsize=1024)
def _opening(title: str, text: str, url: str | None) -> tuple[str, str, str | None]:
    headline = " ".join(without_outlet(title, text, "".join((url or "").split("/")[2:3])).split())
    text = text.strip()
    paragraphs = [line[opening_length(line, text) :] for line in text.splitlines()]
    lead = " ".join(" ".join(paragraphs).split()[:_LEAD_WORDS])
    return headline[opening_length(headline) :], lead, dateline_place(text)
