"""Series from an SDMX data message, in whichever form it came."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from teller.statistics.replies.codes import flag_coded, number_in, period_coded
from teller.statistics.replies.cubes import FREQUENCIES, PLACES, UNITS, Category, naming_of, shared_labels
from teller.statistics.replies.figures import Figures, Naming
from teller.statistics.series import Flag, Series
from teller.text.areas import area_coded
from teller.text.dimensions import (
    power_named,
    scaled_unit,
    unit_coded,
    without_breakdown,
    without_unit_ending,
)

TIME, VALUE = "TIME_PERIOD", "OBS_VALUE"
_TITLES = ("TITLE", "SERIES_NAME", "TITLE_COMPL")
# The IMF's SCALE is not one: it says how to show figures, which are given in full.
_POWERS = ("UNIT_MULT", "POWERCODE")
_STATUSES = ("OBS_STATUS", "OBS_FLAG")
_CURRENCY, _LAST_MEASURED = "PRIMARY_DOMESTIC_CURRENCY", "LATEST_ACTUAL_ANNUAL_DATA"

Observation = Mapping[str, str]
"""A figure with its dimensions and attributes, by their ids in capitals."""


@dataclass(frozen=True)
class Structure:
    """The words for a dataflow's codes. SDMX-JSON carries them, and SDMX-ML has them apart."""

    name: str = ""
    dimensions: Mapping[str, str] = field(default_factory=dict)
    """The name of each, by its id in capitals."""
    codes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The name of each code, by dimension or attribute."""

    def word(self, id_: str, code: str) -> str:
        return self.codes.get(id_, {}).get(code, code)


def sdmx_series(
    observations: Iterable[Observation], structure: Structure, as_of: datetime | None
) -> list[Series]:
    """Raises ValueError with the cause."""
    dimensions = [each for each in structure.dimensions if each not in (TIME, *FREQUENCIES)]
    naming_ids = [*dimensions, *PLACES, *UNITS, *_TITLES, *_POWERS, _CURRENCY]
    place = next((each for each in PLACES if each in dimensions), None)
    labelled = [each for each in dimensions if each not in (place, *UNITS, *_POWERS)]
    shared = shared_labels(structure.codes.get(each, {}).values() for each in labelled)
    namings: dict[tuple[str | None, ...], Naming] = {}
    figures = Figures(as_of)
    for each in observations:
        if TIME not in each:
            raise ValueError("it has no dimension of time, so its figures have no period")
        key = tuple(map(each.get, naming_ids))
        if key not in namings:
            namings[key] = _naming(each, structure, labelled, shared)
        period = period_coded(each[TIME])
        measured = re.search(r"\d{4}", each.get(_LAST_MEASURED, ""))
        flag = "forecast" if measured and period.start.year > int(measured[0]) else _flag(each, structure)
        figures.add(namings[key], period, number_in(each.get(VALUE)), flag)
    return figures.series()


def _flag(observation: Observation, structure: Structure) -> Flag | None:
    id_ = _first(observation, _STATUSES)
    return flag_coded(observation[id_], structure.word(id_, observation[id_])) if id_ else None


def _naming(
    given: Observation, structure: Structure, labelled: Sequence[str], shared: frozenset[str]
) -> Naming:
    # The ECB's TITLE needs the dimensions' names beside it. Its TITLE_COMPL stands alone.
    titled = _first(given, _TITLES if structure.dimensions else _TITLES[::-1])
    names = (f"{name} {id_}" for id_, name in structure.dimensions.items())
    title = given[titled] if titled else without_breakdown(structure.name, names)
    if not title and not structure.dimensions:
        raise ValueError(
            "it has only codes, and no words to say what they measure. "
            "Add its dataflow as an sdmx source, or save it as SDMX-JSON or as CSV with labels"
        )
    categories = [
        Category(id_, structure.dimensions[id_], structure.word(id_, given[id_]))
        for id_ in labelled
        if id_ in given
    ]
    place = None
    if id_ := _first(given, PLACES):
        place = structure.word(id_, given[id_])
        place = area.name if place == given[id_] and (area := area_coded(place)) else place
    power = power_named(given[id_]) if (id_ := _first(given, _POWERS)) else 0
    naming = naming_of(title, categories, place, scaled_unit(_unit(given, structure), power), shared)
    title, ending = without_unit_ending(naming.title, given.get(_CURRENCY))
    return naming._replace(title=title, unit=scaled_unit(ending, power)) if ending else naming


def _unit(given: Observation, structure: Structure) -> str | None:
    unit = None
    if id_ := _first(given, UNITS):
        code = given[id_]
        unit = given[_CURRENCY] if code == "XDC" and given.get(_CURRENCY) else structure.word(id_, code)
        if unit == code and re.fullmatch(r"[A-Z\d_]+", code) and (unit := unit_coded(code)) is None:
            raise ValueError(f"its unit is the code {code}, with no words to say what that is")
    return unit


def _first(given: Observation, ids: Sequence[str]) -> str | None:
    return next((each for each in ids if given.get(each)), None)
