"""The countries and groups of countries that statistics are given for, by any of their names or codes.

Unlike a `Place` in the news, an area meets only itself: London is not the United Kingdom.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from teller.text.area_editions import EDITIONS, edition_named
from teller.text.places import folded, known_place

WORLD = "WORLD"

# Each one's key, the name to show, and the names and codes that the gazetteer lacks.
_OTHER_NAMES = """
    WORLD    | World          | global, globally, worldwide, earth, planet, WLD, OWID_WRL, 1W
    EU       | European Union | EU, EUU, OWID_EU27
    EURO     | Euro area      | eurozone, euro zone, EMU, EA, U2
    OECD     | OECD           | OECD members, OECD total, OED
    G7       | G7             | Group of Seven
    G20      | G20            | Group of Twenty
    AFRICA   | Africa         | African, OWID_AFR
    ASIA     | Asia           | OWID_ASI
    EUROPE   | Europe         | European, OWID_EUR
    OCEANIA  | Oceania        | OWID_OCE
    AMERICAS | Americas       |
    SUBSAHARA | Sub-Saharan Africa | SSF, WB_SSA
    LATAM    | Latin America and the Caribbean | Latin America and Caribbean, Latin America, LCN, WB_LAC
    NAMERICA | North America  | Northern America, NAC, WB_NA, OWID_NAM
    SAMERICA | South America  | OWID_SAM
    SASIA    | South Asia     | SAS, WB_SA
    BQ | Caribbean Netherlands | Bonaire Sint Eustatius and Saba
    CD | Democratic Republic of the Congo | Congo Dem Rep, Democratic Republic of Congo, Congo DRC
    CG | Republic of the Congo | Congo Rep, Congo Republic, Congo Brazzaville
    CZ | Czechia        | Czech Republic
    EG | Egypt          | Egypt Arab Rep
    FM | Micronesia     | Micronesia Fed Sts, Micronesia country
    HK | Hong Kong      | Hong Kong SAR China
    IR | Iran           | Iran Islamic Rep
    KP | North Korea    | Korea Dem People's Rep, North Korean
    KR | South Korea    | Korea Rep, Korea, South Korean
    LA | Laos           | Lao PDR
    MF | Saint Martin   | Saint Martin French part
    MK | North Macedonia | Macedonia FYR, Macedonia FYROM
    MO | Macao          | Macao SAR China
    PS | Palestine      | Palestinian Territories, West Bank and Gaza
    SX | Sint Maarten   |
    TR | Turkey         | Turkiye
    VA | Vatican City   | Vatican
    VE | Venezuela      | Venezuela RB
    VI | US Virgin Islands | Virgin Islands US, United States Virgin Islands
    VN | Vietnam        | Viet Nam
    XK | Kosovo         | XKX, XKS, OWID_KOS
    YE | Yemen          | Yemen Rep
"""
NAMESAKES = {"GE": "US", "NE": "NG"}
"""The countries whose names the news as often gives to a state of another."""
_G7 = "CA DE FR GB IT JP US"
_MEMBERS = {
    **{each.key: " ".join(each.members) for each in EDITIONS.values()},
    "G7": _G7,
    "G20": f"{_G7} AR AU BR CN ID IN KR MX RU SA TR ZA",
    "OECD": f"""{_G7} AT AU BE CH CL CO CR CZ DK EE ES FI GR HU IE IL IS KR LT LU LV MX NL NO NZ PL PT SE SI
        SK TR""",
    "SAMERICA": "AR BO BR CL CO EC GY PE PY SR UY VE",
}
_REGIONS = {
    "AFRICA": "Africa",
    "ASIA": "Asia",
    "EUROPE": "Europe",
    "OCEANIA": "Oceania",
    "AMERICAS": "Americas",
    "SUBSAHARA": "Sub-Saharan Africa",
    "LATAM": "Latin America and the Caribbean",
    "SASIA": "Southern Asia",
}
# Eurostat's own codes.
_TWO_LETTERS = {"EL": "GR", "UK": "GB"}
# Surveys leave out a country's remotest parts.
_ALL_BUT = re.compile(r"(.+?),? \(?excluding (?:the )?territories\b.*")
_ASIDE = re.compile(r"\s*\((?:from |until |WB|UN|\d|E[AU]\d+-\d{4}|changing composition)[^()]*\)$")


@dataclass(frozen=True)
class Area:
    key: str
    """A country's two-letter code, or a word for a group."""
    name: str

    @property
    def is_country(self) -> bool:
        return len(self.key) == 2 and self.key not in _MEMBERS


@lru_cache(maxsize=65_536)
def area_named(name: str) -> Area | None:
    """By a name as agencies or the news write it, or by the word for its people."""
    if edition := edition_named(name):
        return _by_key().get(edition.key) or Area(edition.key, edition.name)
    plain = _plain(_ASIDE.sub("", name))
    if found := _names().get(plain):
        return found
    place = known_place(name) or known_place(plain)
    return _by_key().get(place.key) if place and place.is_country else None


def area_coded(code: str) -> Area | None:
    """By a code in capitals. "AGE" or "NO" may be a word, so only a whole column of codes shows one."""
    return _codes().get(code)


def area_key(place: str) -> str:
    """The same for every name of one place, whether or not it is a known area."""
    area = area_named(place) or (area_coded(place) if len(place) > 2 else None)
    if (
        not area
        and (part := _ALL_BUT.fullmatch(place))
        and (whole := area_named(part[1]))
        and whole.is_country
    ):
        return whole.key
    return area.key if area else _plain(place)


@cache
def countries_in(key: str) -> frozenset[str]:
    """Today's members of a group, or those of an earlier edition of it. Empty for anything else."""
    if key in _MEMBERS:
        return frozenset(_MEMBERS[key].split())
    return frozenset(
        code for code, _, _, regions in _countries() if key == WORLD or _REGIONS.get(key) in regions
    )


def _plain(name: str) -> str:
    text = re.sub(r"[^\w']+", " ", folded(name).replace("&", " and ")).strip()
    return re.sub(r"^st ", "saint ", text).removeprefix("the ").removesuffix(" the")


@cache
def _countries() -> list[tuple[str, str, str, tuple[str, ...]]]:
    from countryinfo import all_countries

    return [
        (
            each["ISO"]["alpha2"],
            each["ISO"].get("alpha3") or "",
            each["name"].removeprefix("The "),
            tuple(filter(None, (each.get("region"), each.get("subregion")))),
        )
        for each in (country.info() for country in all_countries())
        if (each.get("ISO") or {}).get("alpha2") and each["name"] not in ("Scotland", "Wales")
    ]


@cache
def _listed() -> list[tuple[Area, list[str]]]:
    rows = ([cell.strip() for cell in line.split("|")] for line in _OTHER_NAMES.strip().splitlines())
    return [(Area(key, name), others.split(", ") if others else []) for key, name, others in rows]


@cache
def _by_key() -> dict[str, Area]:
    return {code: Area(code, name) for code, _, name, _ in _countries()} | {
        area.key: area for area, _ in _listed()
    }


def _is_code(name: str) -> bool:
    return name.isupper() and " " not in name and name not in ("EU", "G7", "G20", "OECD")


@cache
def _names() -> dict[str, Area]:
    return {_plain(name): _by_key()[code] for code, _, name, _ in _countries()} | {
        _plain(name): area
        for area, others in _listed()
        for name in (area.name, *others)
        if not _is_code(name)
    }


@cache
def _codes() -> dict[str, Area]:
    areas = _by_key()
    return (
        {each: areas[code] for code, longer, _, _ in _countries() for each in (code, longer) if each}
        | {other: areas[code] for other, code in _TWO_LETTERS.items()}
        | {name: area for area, others in _listed() for name in (area.key, *others) if name.isupper()}
        | {code: Area(each.key, each.name) for code, each in EDITIONS.items()}
    )
