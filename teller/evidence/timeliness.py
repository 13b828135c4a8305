"""Telling when a passage's figure differs from a claim's only because it is for another time."""

import re
from datetime import datetime, timedelta

from teller.items import Passage
from teller.text.figures import compare, figures_in

# Counts that grow by the hour, and never shrink.
_RUNNING = re.compile(
    r"\b(?:toll|tally|so far|to date|at least|as of|now|(?:ris(?:en|es)|rose|climb(?:ed|s)|grown) to|"
    r"(?:has|have) (?:been |now )?(?:reached|passed|topped|killed|died|confirmed|reported|recorded|raised|"
    r"infected|injured|evacuated|arrested|displaced|signed|destroyed|burned|received)|"
    r"confirmed (?:dead|cases)|missing)\b",
    re.IGNORECASE,
)
# Levels that move either way, from one month's release to the next.
_LEVEL = re.compile(
    r"\b(?:now|currently|today|latest|stands? at|this (?:week|month)|last (?:week|month)|"
    r"(?:is|are) (?:at|trading|running)|(?:inflation|unemployment|rate|price|approval) (?:is|has))\b",
    re.IGNORECASE,
)
_LEVELS_LAST = timedelta(days=25)


def other_time(claim: str, made_at: datetime | None, passage: Passage) -> str | None:
    """Why the passage cannot judge the claim's figure, or None when it can."""
    compared = compare(claim, passage.text)
    differing = [each for each in compared if not (each.agrees or each.is_date)]
    if not differing:
        return None
    years = [each.value for each in figures_in(claim) if each.kind == "year"]
    stated_years = [each.value for each in figures_in(passage.text) if each.kind == "year"]
    if years and stated_years and not set(years) & set(stated_years):
        return "Its figure is for another year."
    if made_at is None or passage.published_at is None:
        return None
    if years and max(years) < min(made_at, passage.published_at).year:
        return None  # that year's figures were final before either was written
    age = made_at - passage.published_at
    claimed, stated = (figures_in(text)[0] for text in (differing[0].claimed, differing[0].stated))
    running = claimed.kind != "%" and (_RUNNING.search(claim) or _RUNNING.search(passage.text))
    grew = running and age and (claimed.value > stated.value) == (age > timedelta(0))
    if grew or (_LEVEL.search(claim) and abs(age) > _LEVELS_LAST):
        return f"It is {'older' if age > timedelta(0) else 'newer'} than the claim, and such a figure moves."
    return None
