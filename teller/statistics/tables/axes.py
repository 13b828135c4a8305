"""Which of a table's columns and header rows list places. One label alone seldom shows it."""

from collections.abc import Collection, Iterable
from functools import cached_property

from teller.text.areas import Area, area_key, area_named
from teller.text.table_headers import in_words, names_a_partner
from teller.text.table_places import are_places, place_coded


class Axis:
    """The distinct labels of one column, or of one row of headers."""

    def __init__(self, labels: Collection[str], *, has_places: bool) -> None:
        self.labels, self.has_places = labels, has_places
        # Two letters may be a state's, as "CA" and "IN" are, so nearly all must be countries' codes.
        short = [each for each in labels if len(each) == 2]
        self._has_short_codes = 5 * sum(bool(place_coded(each)) for each in short) >= 4 * len(short)

    @cached_property
    def _has_names(self) -> bool:
        return bool(_countries(each for each in self.labels if not each.isupper()))

    @property
    def has_countries(self) -> bool:
        return 2 * len(_countries(map(self.place, self.labels))) > len(self.labels)

    def place(self, label: str) -> str:
        """A name in the place of a code."""
        label = in_words(label, "place") if ":" in label else label
        if label == "EU27" and self._has_names:  # only among Eurostat's codes is it the edition of 2007
            return label
        return (place_coded(label) if len(label) != 2 or self._has_short_codes else None) or label


def _countries(labels: Iterable[str]) -> list[Area]:
    return [area for each in labels if (area := area_named(each)) and area.is_country]


def lists_places(
    labels: Collection[str], heading: str, measure: str, stated: str | None, *, is_named: bool
) -> bool:
    """`is_named` says that the heading is one such as Ward. `stated` is the place of the whole table.

    In a table of Canada's exports, "Japan" is a label and Canada is the place.
    """
    if not is_named and (names_a_partner(heading) or not are_places(labels)):
        return False
    countries = _countries(labels)
    if 2 * len(countries) < len(labels) or not names_a_partner(measure):
        return True
    if stated and (area := area_named(stated)) and area.is_country:
        return area_key(stated) in {each.key for each in countries}
    return not any(each.casefold().startswith("other") for each in labels)
