"""What a claim takes with it from its article."""

from datetime import datetime
from functools import lru_cache

from teller.claims.records import ArticleText, Statement
from teller.items import ClaimContext
from teller.text.facts import facts_of
from teller.text.references import bare_surnames, is_timeless, loose_ends, proper_names, relative_time
from teller.text.trimmings import dateline_place, opening_length, without_outlet

OPENING_CHARACTERS = 1000
"""A context depends on no more than this much of an article's title or text."""
_LEAD_WORDS = 60
_NAMES_WITHIN = 100_000
# What each loose end takes from a claim's rank, where check-worthiness runs from 0 to 1.
_UNDATED, _SUPPLIED, _MISSING = 0.02, 0.06, 0.25


def context_of(
    article: ArticleText, date: datetime | None = None, speaker: str | None = None
) -> ClaimContext:
    """The context of a claim that `speaker` makes in an article published at `date`."""
    headline, lead, place = _opening(
        article.title[:OPENING_CHARACTERS], article.text[:OPENING_CHARACTERS], article.url
    )
    return ClaimContext(headline or None, lead or None, date, place, speaker)


def reliance(statement: Statement, article: ArticleText) -> float:
    """How much a claim leans on its article. What its context will supply counts for less."""
    context = context_of(article)
    opening = facts_of(f"{context.headline or ''}\n{context.lead or ''}").stems
    own = facts_of(statement.claim).stems
    is_in_opening = len(own & opening) >= 0.8 * len(own)
    ends = [*loose_ends(statement.claim), *loose_ends(statement.speaker or "")]
    weight = sum(_SUPPLIED if is_in_opening or each.head in opening else _MISSING for each in ends)
    weight += _SUPPLIED * len(bare_surnames(statement.claim, article.text[:_NAMES_WITHIN]) - opening)
    if not (is_in_opening or proper_names(statement.claim) or is_timeless(statement.claim)):
        weight += _SUPPLIED
    return weight + _UNDATED * bool(relative_time(statement.claim))


@lru_cache(maxsize=1024)
def _opening(title: str, text: str, url: str | None) -> tuple[str, str, str | None]:
    headline = " ".join(without_outlet(title, text, "".join((url or "").split("/")[2:3])).split())
    text = text.strip()
    paragraphs = [line[opening_length(line, text) :] for line in text.splitlines()]
    # Some pages print the headline again above the text.
    paragraphs = [each for each in paragraphs if each.split() != headline.split()]
    lead = " ".join(" ".join(paragraphs).split()[:_LEAD_WORDS])
    return headline[opening_length(headline) :], lead, dateline_place(text)
