"""Naming a series by its position in a table of many dimensions, as JSON-stat and SDMX give it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from teller.statistics.replies.figures import Naming
from teller.text.dimensions import is_whole, needs_its_dimension, with_base, with_stated_unit

PLACES = ("REF_AREA", "GEO", "LOCATION", "COUNTRY", "REFERENCE_AREA", "REGION")
UNITS = ("UNIT_MEASURE", "UNIT")
FREQUENCIES = ("FREQ", "FREQUENCY")
# Their categories name a measure in full, and the table's own name is then only a topic.
_MEASURES = ("INDICATOR", "NA_ITEM", "INDIC_NA")


class Category(NamedTuple):
    dimension_id: str
    dimension: str
    label: str


def shared_labels(dimensions: Iterable[Iterable[str]]) -> frozenset[str]:
    """The labels that two dimensions have, such as "France" as an origin and as a destination."""
    counts = Counter(label for labels in dimensions for label in set(labels))
    return frozenset(label for label, count in counts.items() if count > 1)


def naming_of(
    title: str, categories: Sequence[Category], place: str | None, unit: str | None, shared: frozenset[str]
) -> Naming:
    """`categories` are those of every dimension but place, unit and time."""
    headings: list[str] = []
    labels: list[str] = []
    if measure := next((each for each in categories if each.dimension_id.upper() in _MEASURES), None):
        topic, *narrowed_to = title.split(" - ")
        headings, labels, title = [topic], narrowed_to, measure.label
    for each in categories:
        if is_whole(each.label) or each.label.lower() in (title.lower(), ""):
            continue
        if each.label.lower().startswith(title.lower()):
            title = each.label
        else:
            is_unclear = each.label in shared or needs_its_dimension(each.label)
            labels.append(f"{each.dimension} {each.label}" if is_unclear else each.label)
        headings.append(each.dimension)
    if not title:
        raise ValueError("it has no title to say what its figures measure")
    title, unit = with_base(title, unit)
    title, unit = with_stated_unit(title, unit)
    for index, label in enumerate(labels):
        labels[index], unit = with_stated_unit(label, unit)
    return Naming(title, place, unit, tuple(labels), tuple(dict.fromkeys(filter(None, headings))))
