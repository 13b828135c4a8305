"""Telling when a passage's figure differs from a claim's only because it is for another time."""

from datetime import datetime, timedelta

from teller.items import Passage
from teller.text.figures import compare, figures_in
from teller.text.moving_figures import is_current_level, is_running_count

_LEVELS_LAST = timedelta(days=25)


def other_time(claim: str, made_at: datetime | None, passage: Passage) -> str | None:
    """Why the passage cannot judge the claim's figure, or None when it can."""
    compared = compare(claim, passage.text)
    differing = next((each for each in compared if not (each.agrees or each.is_date)), None)
    if not differing:
        return None
    years_agree = [each.agrees for each in compared if each.kind == "year"]
    if years_agree and not any(years_agree):
        return "Its figure is for another year."
    if made_at is None or passage.published_at is None:
        return None
    years = [
        each.high if each.shape == "exact" else each.value
        for each in figures_in(claim)
        if each.kind == "year"
    ]
    if years and max(years) < min(made_at, passage.published_at).year:
        return None  # that year's figures were final before either was written
    age = made_at - passage.published_at
    running = differing.kind != "%" and (is_running_count(claim) or is_running_count(passage.text))
    grew = running and age and differing.excess and (differing.excess > 0) == (age > timedelta(0))
    if grew or (is_current_level(claim) and abs(age) > _LEVELS_LAST):
        return f"It is {'older' if age > timedelta(0) else 'newer'} than the claim, and such a figure moves."
    return None
