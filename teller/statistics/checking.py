"""A claim, checked against every series that the desk holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta

from teller.statistics.answers import Answer, answer
from teller.statistics.calculations import Calculation, Cell
from teller.statistics.catalogue import Catalogue
from teller.statistics.figures import Figures, Load
from teller.statistics.lines import Line
from teller.statistics.matching import Related
from teller.statistics.periods import choices, is_stale
from teller.statistics.places import Surroundings
from teller.statistics.tolerance import in_unit
from teller.statistics.vintages import Vintage
from teller.statistics.workings import calculation_of
from teller.text.areas import area_key
from teller.text.statistical.assertions import Assertion, ClaimReading
from teller.text.statistical.places import places_in
from teller.text.statistical.reading import read_claim
from teller.text.statistical.words import counts_events

# A claim may be written the day before it is published, or from figures that are under embargo.
_GRACE = timedelta(days=1)
_MOST_ASSERTIONS = 12
_BORNE_OUT = 2


@dataclass(frozen=True)
class Occasion:
    """When and where a claim was made."""

    now: datetime
    said_at: datetime | None = None
    """Exactly midnight stands for some time on that day."""
    place: str | None = None
    opening: str | None = None
    """The headline and lead of its article."""


@dataclass(frozen=True)
class Checked:
    calculation: Calculation | None = None
    related: Cell | None = None
    """A figure of a series that is near the claim's measure, and has no say."""
    why: str | None = None
    """Why the one or the other decides nothing."""
    is_final: bool = False
    """A model that read the rows of a table could only be less right."""
    reading: ClaimReading = field(default_factory=ClaimReading, compare=False)
    sources: frozenset[str] = field(default=frozenset(), compare=False)
    """Those that hold series."""


def check(claim: str, occasion: Occasion, catalogue: Catalogue, load: Load) -> Checked:
    said_at = occasion.said_at or occasion.now
    reading = read_claim(claim, said_at.date(), catalogue.places, catalogue.has_number)
    is_readable = 0 < len(reading.assertions) <= _MOST_ASSERTIONS
    checked = _in_the_fairest_vintage(reading, occasion, catalogue, load) if is_readable else Checked()
    return replace(checked, reading=reading, sources=catalogue.sources)


def _in_the_fairest_vintage(
    reading: ClaimReading, occasion: Occasion, catalogue: Catalogue, load: Load
) -> Checked:
    said_at = occasion.said_at or occasion.now
    around, tried = _surroundings(occasion, catalogue), []
    for vintage in _vintages(occasion):
        figures = Figures(catalogue, load, vintage)
        answers = [answer(each, around, said_at.date(), figures) for each in reading.assertions]
        tried.append((answers, figures))
        if _standing(answers) == _BORNE_OUT or not figures.has_releases:
            break
    return _checked(reading, *max(tried, key=lambda each: _standing(each[0])))


def _surroundings(occasion: Occasion, catalogue: Catalogue) -> Surroundings:
    year, is_news = (occasion.said_at or occasion.now).year, occasion.opening is not None
    given = [area_key(occasion.place)] if occasion.place else []
    opening = [each.key for each in places_in(occasion.opening or "", catalogue.places)]
    return Surroundings(tuple(dict.fromkeys(opening or given)), is_news, year, catalogue.home)


def _vintages(occasion: Occasion) -> list[Vintage]:
    """What stood when the claim was made, and then the others that its maker may fairly have seen."""
    if (said_at := occasion.said_at) is None:
        return [Vintage(occasion.now)]
    until = said_at + timedelta(days=1, microseconds=-1) if said_at.time() == time() else said_at
    return [Vintage(until), Vintage(said_at - _GRACE), Vintage(until + _GRACE, with_undated=True)]


def _standing(answers: Sequence[Answer]) -> int:
    """A vintage that lacks the figure is no defence against one that has it."""
    outcomes = {each.outcome for each in answers if each.outcome or not each.assertion.is_optional}
    return _BORNE_OUT if outcomes == {"agrees"} else int(outcomes.isdisjoint(["differs", None]))


def _checked(reading: ClaimReading, answers: list[Answer], figures: Figures) -> Checked:
    heard = list(_heard(answers))
    if not any(each.outcome == "differs" or not each.assertion.is_optional for each in heard):
        near = [(each.related, each.assertion) for each in answers if each.related]
        return _related(*min(near, key=lambda each: each[0].distance), figures) if near else Checked()
    unheard = [each.assertion for each in answers if not each.shown]
    unchecked = [*reading.unread, *(each.clause for each in unheard if not each.is_optional)]
    asides = [*reading.asides, *(each.clause for each in unheard if each.is_aside)]
    calculation = calculation_of(heard, unchecked, asides)
    if calculation.outcome != "undecided":
        return Checked(calculation, is_final=True)
    if all(each.outcome == "agrees" for each in heard):
        return Checked(calculation, why="It bears out only part of the claim.")
    return Checked(calculation, why="It neither bears the claim out nor rules it out.", is_final=True)


def _heard(answers: Sequence[Answer]) -> Iterator[Answer]:
    """A clause that no series speaks to may narrow the later ones, so those of its place are not accused."""
    unknown: set[tuple[str, ...]] = set()
    for each in answers:
        if each.shown:
            is_spared = each.outcome == "differs" and each.assertion.subject.places in unknown
            yield replace(each, outcome="undecided") if is_spared else each
        elif not each.assertion.is_optional and not each.assertion.is_start:
            unknown.add(each.assertion.subject.places)


def _related(related: Related, assertion: Assertion, figures: Figures) -> Checked:
    line = figures.lines(related.indicator, [related.place]).get(related.place)
    if line is None or not _is_worth_showing(related, assertion, line):
        return Checked()
    today = figures.vintage.until.date()
    points = sorted(line.points.values(), key=lambda each: (each.period.end, each.period.start))
    then = [each.point for each in choices(line, assertion, today) if not each.point.steps]
    shown = then[0] if then else ([each for each in points if each.period.end <= today] or points)[-1]
    if related.why and not then and is_stale(shown.period, today):
        return Checked()
    why = "It does not give that kind of figure." if then else "It has no figure for the claim's period."
    return Checked(related=shown.cells[0], why=related.why or why, is_final=related.is_another)


def _is_worth_showing(related: Related, assertion: Assertion, line: Line) -> bool:
    """News is full of numbers, and few of them are statistics."""
    is_timed = assertion.is_dated or assertion.base is not None
    if line.can_be_added and counts_events(related.indicator.description.keys) and not is_timed:
        return False
    return (
        assertion.is_percent
        or in_unit(assertion.amount, line.scale) is not None
        or (is_timed and not assertion.amount)
    )
