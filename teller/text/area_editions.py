"""The European Union and the euro area as they were made up at different times."""

import re
from dataclasses import dataclass

# Eurostat's code, the years for which it stood, and the countries that joined, or with "-" left.
_GROWTH = {
    ("EU", "European Union"): """
        EU12      | 1986-1994 | BE DE DK ES FR GB GR IE IT LU NL PT
        EU15      | 1995-2004 | AT FI SE
        EU25      | 2004-2006 | CY CZ EE HU LT LV MT PL SI SK
        EU27_2007 | 2007-2013 | BG RO
        EU28      | 2013-2020 | HR
        EU27_2020 | from 2020 | -GB""",
    ("EURO", "Euro area"): """
        EA11 | 1999-2000 | AT BE DE ES FI FR IE IT LU NL PT
        EA12 | 2001-2006 | GR
        EA13 | 2007      | SI
        EA15 | 2008      | CY MT
        EA16 | 2009-2010 | SK
        EA17 | 2011-2013 | EE
        EA18 | 2014      | LV
        EA19 | 2015-2022 | LT
        EA20 | 2023-2025 | HR
        EA21 | from 2026 | BG""",
}
_NAMED = re.compile(
    r"""(?:the\ )? (?: (?P<eu>european\ union|eu) | euro\ ?(?:area|zone) | ea ) [-–,(\ ]* (?:eu|ea)? [-\ ]?
        (?P<size>\d\d) (?!\d|-\d{4})
        (?P<rest> (?:\ (?:countries|member\ states))? (?:[_,)]|\ ?\(|\ from\ |$) .* )""",
    re.IGNORECASE | re.VERBOSE,
)
# Before 2020 Eurostat wrote "European Union (27 countries)", with no years, for the 27 that included the UK.
_WITH_THE_UK = re.compile(r"2007|^ countries\)$")


@dataclass(frozen=True)
class Edition:
    key: str
    """The group's own, if this is today's edition. Otherwise its code."""
    name: str
    members: frozenset[str]
    group: str
    first_year: int


def _editions() -> dict[str, Edition]:
    editions = {}
    for (key, name), steps in _GROWTH.items():
        members: frozenset[str] = frozenset()
        for line in steps.strip().splitlines():
            code, years, moved = (cell.strip() for cell in line.split("|"))
            members ^= set(moved.replace("-", "").split())
            first = int(years.removeprefix("from ")[:4])
            full_name = f"{name} ({len(members)} countries, {years})"
            editions[code] = Edition(
                key if years.startswith("from") else code, full_name, members, key, first
            )
    return editions | {"EU27": editions["EU27_2007"]}


EDITIONS = _editions()
"""By Eurostat's code."""


def edition_named(name: str) -> Edition | None:
    """As a name, "EU27" is today's: the news and Our World in Data use it so."""
    if not (found := _NAMED.fullmatch(name)):
        return None
    code = ("EU" if found["eu"] else "EA") + found["size"]
    if code == "EU27":
        code += "_2007" if _WITH_THE_UK.search(found["rest"]) else "_2020"
    return EDITIONS.get(code)


def editions_by(group: str, year: int) -> list[str]:
    """The keys of a group's editions until that year, the latest first. Any other place has just its own."""
    editions = [each for each in EDITIONS.values() if each.group == group and each.first_year <= year]
    return [each.key for each in sorted(editions, key=lambda each: -each.first_year)] or [group]
