"""Telling when a passage's figure differs from a claim's only because it is for another time."""

from datetime import datetime, timedelta

from teller.items import Passage
from teller.text.figures import Comparison, compare, figures_in
from teller.text.moving_figures import is_current_level, is_running_count
from teller.text.periods import periods_in
from teller.text.timing import dates_an_origin
from teller.text.units import is_currency

_LEVELS_LAST = timedelta(days=25)


def other_time(claim: str, made_at: datetime | None, passage: Passage) -> str | None:
    """Why the passage cannot judge the claim's figure, or None when it can."""
    compared = compare(claim, passage.text)
    differences = [each for each in compared if not (each.agrees or each.is_date)]
    if not differences:
        return None
    differing = differences[0]
    dates = [each for each in compared if each.kind == "year"]
    if dates and not any(each.agrees for each in dates) and not _years_are_asides(claim, passage, differing):
        return f"Its figure is for another {'year' if any(each.excess for each in dates) else 'month'}."
    if all(each.is_for_another_time for each in differences):
        return "Its figure is for another time."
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


def _years_are_asides(claim: str, passage: Passage, differing: Comparison) -> bool:
    """Whether the passage's years only say when something began, and so leave its figure undated."""
    claimed, stated = (
        [each for each in periods_in(text) if each.kind == "year"] for text in (claim, passage.text)
    )
    earliest = min(each.first for each in claimed)
    if passage.published_at and passage.published_at.year < earliest:
        return False
    # "The tower built in 2001" and "the tower built in 1974" are two towers.
    if any(dates_an_origin(claim, each, of_money=False) for each in claimed):
        return False
    of_money = is_currency(differing.kind)
    return all(each.last < earliest and dates_an_origin(passage.text, each, of_money) for each in stated)
