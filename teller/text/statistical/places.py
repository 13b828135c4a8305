"""The places that a claim or a title names, as the areas that statistics are given for."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from teller.text.areas import area_key, area_named
from teller.text.lexicon import is_common_word
from teller.text.places import known_place

_TOKEN = re.compile(r"(?:[A-Z]\.){2,}|[^\W_]+")
_JOINT = re.compile(r"\.? | ?[-&] ?|, |['’]")
_LOWER_CASE_AREAS = ("world", "global", "globally", "worldwide", "planet", "earth", "euro", "eurozone", "sub")
_LONGEST_NAME = 6


@dataclass(frozen=True)
class NamedPlace:
    key: str
    start: int
    end: int


def places_in(text: str, held: Container[str] = ()) -> Iterator[NamedPlace]:
    """`held` has the keys of places that only the desk's own tables know, such as its wards."""
    tokens = list(_TOKEN.finditer(text))
    at = 0
    while at < len(tokens):
        size = 1
        if tokens[at][0][0].isupper() or tokens[at][0] in _LOWER_CASE_AREAS:
            while size < _LONGEST_NAME and _is_joined(text, tokens[at + size - 1 : at + size + 1]):
                size += 1
            while size and not (key := _key(text[tokens[at].start() : tokens[at + size - 1].end()], held)):
                size -= 1
            if size and key:
                yield NamedPlace(key, tokens[at].start(), tokens[at + size - 1].end())
        at += max(size, 1)


def without_places(title: str) -> tuple[str, list[str]]:
    """A title with the names of countries blanked, and their keys."""
    found = [each for each in places_in(title) if area_named(title[each.start : each.end])]
    for each in found:
        title = title[: each.start] + " " * (each.end - each.start) + title[each.end :]
    return title, [each.key for each in found]


def is_a_sum_of_regions(key: str) -> bool:
    """Tables of regions list these among them."""
    return key in ("england", "england and wales")


def _is_joined(text: str, pair: list[re.Match[str]]) -> bool:
    return len(pair) == 2 and bool(_JOINT.fullmatch(text, pair[0].end(), pair[1].start()))


def _key(name: str, held: Container[str]) -> str | None:
    if name.endswith((" the", " The")) or name.startswith("The ") or name == "Us":
        return None
    if area := area_named(name) or (name.endswith("ans") and area_named(name[:-1])):
        return area.key
    key = area_key(name.lower())
    if key in held:
        return key
    place = known_place(name)
    return area_key(place.key) if place and (name == "Wales" or not is_common_word(name)) else None
