"""Telling when a passage differs from a claim only because it is about another time."""

from datetime import datetime, time, timedelta

from teller.items import Passage
from teller.text.alignment import Edit, sentence_at
from teller.text.developments import (
    are_at_other_stages,
    denies_the_past,
    has_early_figures,
    holds_for_now,
    is_fresh_incident,
    tells_a_toll,
    tells_of_change,
    tells_of_prices,
)
from teller.text.facts import facts_of, overlap
from teller.text.figures import Comparison, compare, figures_in
from teller.text.headlines import names_a_record
from teller.text.moving_figures import is_current_level, is_running_count
from teller.text.periods import periods_in
from teller.text.terms import terms_in
from teller.text.timing import dates_an_origin
from teller.text.units import is_currency

_LEVELS_LAST = timedelta(days=25)
# Outlets report one incident within this time of each other.
_NEWS_LASTS = timedelta(hours=60)
# Within this time the later article may have the earlier figure, since an edited item keeps its time.
_OUTLETS_LAG = timedelta(hours=30)
_A_DAYS_DRIFT = 1.5
_SAME_HEADLINE = 0.6


def same_time(claim: str, said_at: datetime | None, passage: Passage) -> bool:
    """False when they name other years, or the claim is one day's news and the passage is another's."""
    mine, theirs = _years(claim), _years(f"{passage.title or ''}\n\n{passage.text}")
    is_bound = any(each.kind == "year" and each.shape != "exact" for each in figures_in(claim))
    is_apart = mine and theirs and not mine & {*theirs, passage.published_at and passage.published_at.year}
    return not ((is_apart and not is_bound) or is_stale(claim, said_at, passage))


def is_stale(claim: str, said_at: datetime | None, passage: Passage) -> bool:
    """Whether the claim is the day's news of something that recurs, and the passage is from days apart."""
    is_apart = are_days_apart(said_at, passage.published_at)
    return is_apart and is_fresh_incident(claim) and not _is_history(claim, said_at)


def are_days_apart(one: datetime | None, other: datetime | None) -> bool:
    return abs(_age(one, other)) > _NEWS_LASTS


def is_recent(made_at: datetime | None, passage: Passage) -> bool:
    return bool(made_at and passage.published_at and abs(made_at - passage.published_at) < _LEVELS_LAST)


def has_moved_on(claim: str, said_at: datetime | None, passage: Passage, edit: Edit) -> bool:
    """Whether the two could differ on that point and each be right when it was written."""
    read = passage.as_read(claim)
    stated, age = read[slice(*sentence_at(read, edit.source))], _age(said_at, passage.published_at)
    if are_at_other_stages(claim, stated) and said_at and passage.published_at:
        return True
    if _is_history(claim, said_at) or not said_at:
        return False
    if not passage.published_at:
        return edit.kind == "negation" and holds_for_now(stated)
    if not age:
        return edit.kind == "figure" and _may_be_that_days_other_count(claim, stated)
    is_apart = are_days_apart(said_at, passage.published_at)
    if edit.kind == "figure":
        excess = next((each.excess for each in compare(claim, read) if not each.agrees), 0.0)
        grew = not excess or (excess > 0) == (age > timedelta(0))
        if is_apart and tells_of_prices(claim):
            return True
        return (has_early_figures(claim) or is_running_count(claim)) and (grew or abs(age) < _OUTLETS_LAG)
    if is_apart and edit.kind in ("name", "place", "wording") and _are_headlines(claim, stated, passage):
        return True  # each tells of what had just happened
    if edit.kind == "negation" and age > timedelta(0) and denies_the_past(claim):
        return False  # what had happened by then has happened for good
    is_a_state = edit.kind in ("negation", "direction", "wording") and not names_a_record(passage.title or "")
    return is_a_state and (tells_of_change(claim) or tells_of_change(stated))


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


def _may_be_that_days_other_count(claim: str, stated: str) -> bool:
    """With no hours to go by, two outlets' tolls may both be right if close, or if the lower is a floor."""
    differing = next((each for each in compare(claim, stated) if not each.agrees), None)
    if not (differing and tells_a_toll(claim)) or _words_of(claim) <= _words_of(stated):
        return False
    low, high = sorted(
        (next(iter(figures_in(each)), None) for each in (differing.claimed, differing.stated)),
        key=lambda each: each.value if each else 0,
    )
    return bool(
        low and high and (low.shape in ("at least", "over") or high.value <= _A_DAYS_DRIFT * low.value)
    )


def _words_of(text: str) -> set[str]:
    return {term.key for term in terms_in(text) if term.kind != "number"}


def _are_headlines(claim: str, stated: str, passage: Passage) -> bool:
    title = passage.title or ""
    return not claim.endswith(".") and stated.strip(". ") in title and not names_a_record(title)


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


def _years(text: str) -> set[int]:
    return {
        year for each in periods_in(text) if each.kind == "year" for year in range(each.first, each.last + 1)
    }


def _is_history(claim: str, said_at: datetime | None) -> bool:
    years = _years(claim)
    return bool(said_at and years and max(years) < said_at.year)


def _age(said_at: datetime | None, published_at: datetime | None) -> timedelta:
    """How much older the passage is. It is 0 if either is undated, or is a day that the other falls on."""
    if said_at is None or published_at is None:
        return timedelta(0)
    age = said_at - published_at
    earliest = age - timedelta(days=published_at.time() == time())
    latest = age + timedelta(days=said_at.time() == time())
    return timedelta(0) if earliest < timedelta(0) < latest else age


def is_earlier_version(passage: Passage, other: Passage) -> bool:
    """Whether the source has since reworded this item. Rows of a table may share an address, but no title."""
    is_one_page = passage.url and (passage.source, passage.url) == (other.source, other.url)
    if not (is_one_page and passage.title and other.title and passage.published_at and other.published_at):
        return False
    is_soon_after = timedelta(0) < other.published_at - passage.published_at <= _NEWS_LASTS
    is_alike = overlap(facts_of(passage.title), facts_of(other.title)) >= _SAME_HEADLINE
    return is_soon_after and is_alike and not names_a_record(passage.title)
