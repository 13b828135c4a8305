"""Which of a series' places a claim is about."""

from dataclasses import dataclass

from teller.statistics.catalogue import Indicator
from teller.text.area_editions import editions_by
from teller.text.areas import NAMESAKES, WORLD, countries_in
from teller.text.places import known_place
from teller.text.statistical.assertions import ALL_PARTS, Assertion, Subject
from teller.text.statistical.places import is_a_sum_of_regions
from teller.text.statistical.words import plain_words
from teller.text.table_places import is_no_place

_COUNTRIES_IN_THE_WORLD = 195


@dataclass(frozen=True)
class Surroundings:
    """What is known of where and when a claim was made."""

    places: tuple[str, ...] = ()
    """The place that was given with it, or those that its article opens with."""
    is_news: bool = False
    year: int = 9999
    home: str | None = None
    """See `Catalogue.home`."""


@dataclass(frozen=True)
class Placed:
    key: str
    is_sure: bool = True
    whole: str | None = None
    """A wider place that the claim also names, of which it may give a share."""


def place_of(subject: Subject, around: Surroundings, indicator: Indicator) -> Placed | None:
    """A sentence from an article that names no place may be about anywhere, so it is never sure."""
    held, keys = indicator.places, indicator.description.keys | indicator.source_keys
    named = sorted((each for each in subject.places if each in held or not _is_in(each, keys)), key=breadth)
    if len(named) == 2 and named[0] in held and breadth(named[0]) < breadth(named[1]):
        return Placed(named[0], whole=named[1])
    if named:
        # "The EU" is as it was then made up, or failing that as the series has it.
        editions = editions_by(named[0], around.year)
        key = next((each for each in (editions[0], named[0], *editions) if each in held), None)
        if key is None or len(named) > 1 or NAMESAKES.get(key) in around.places:
            return None
        is_sure = key not in NAMESAKES or (key in around.places and not around.is_news)
        return Placed(key, is_sure and key in (editions[0], named[0]))
    if subject.places and len(held) == 1:
        # The claim's place is in the series' name. A source's name may be that of another country.
        is_own = "" in held or all(_is_in(each, indicator.description.keys) for each in subject.places)
        return Placed(next(iter(held))) if is_own else None
    if "" in held:
        return Placed("", bool(subject.names & keys) or not around.is_news)
    if around.places:
        is_one = len(around.places) == 1 and around.places[0] in held
        return Placed(around.places[0], not around.is_news) if is_one else None
    only = list(held) if len(held) == 1 else [each for each in held if breadth(each)]
    if len(only) != 1 or around.is_news:
        return None
    return Placed(only[0], only[0] == around.home or not breadth(only[0]))


def nearest_place(subject: Subject, indicator: Indicator) -> str | None:
    """For a related series: the country that the claim's place is in, or else the only place that it has."""
    for key in subject.places:
        place = None if breadth(key) else known_place(key)
        if place and (found := sorted(place.countries & indicator.places.keys())):
            return found[0]
    only = next(iter(indicator.places)) if len(indicator.places) == 1 else None
    is_abroad = only and breadth(only) and any(map(breadth, subject.places))
    return only if subject.places and not is_abroad else None


def rivals_of(assertion: Assertion, place: str, indicator: Indicator, year: int) -> tuple[set[str], int]:
    """The places that it is set against, and how many there are in a full ranking."""
    held, rival = indicator.places.keys(), assertion.rival
    if rival is None or assertion.operation == "comparison":
        return {each for each in held if each == rival and each != place}, 0
    if not breadth(place):
        parts = {each for each in held if each not in ("", rival) and _is_a_part(each)}
        return set() if countries_in(rival) else parts - {place}, len(parts)
    members = countries_in(editions_by(rival or WORLD, year)[0])
    if place not in members or rival == ALL_PARTS:
        return set(), 0
    size = _COUNTRIES_IN_THE_WORLD if members == countries_in(WORLD) else len(members)
    return set(members & held) - {place}, size


def breadth(key: str) -> int:
    """0 for a place within a country, 1 for a country, and more for a group of them."""
    return 3 if key == WORLD else 2 if countries_in(key) else int(key.isupper())


def _is_a_part(key: str) -> bool:
    return not (breadth(key) or is_no_place(key) or is_a_sum_of_regions(key))


def _is_in(place: str, keys: frozenset[str]) -> bool:
    return f"@{place}" in keys or (not breadth(place) and {each.key for each in plain_words(place)} <= keys)
