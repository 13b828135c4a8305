"""Which of a table's labels, and which part of its title, name a place."""

import re
from collections.abc import Collection
from functools import lru_cache

from teller.text.areas import area_coded, area_named
from teller.text.lexicon import is_common_word
from teller.text.places import folded, known_place
from teller.text.vocabulary import MONTHS, WEEKDAYS

# What the World Bank and Our World in Data have a code for, and is no present country.
_OTHER_CODES = {
    "OWID_ABK": "Abkhazia", "OWID_AKD": "Akrotiri and Dhekelia", "OWID_AUH": "Austria-Hungary",
    "OWID_BAD": "Baden", "OWID_BAV": "Bavaria", "OWID_CIS": "Channel Islands", "OWID_CYN": "Northern Cyprus",
    "OWID_CZS": "Czechoslovakia", "OWID_GDR": "East Germany", "OWID_GFR": "West Germany",
    "OWID_HIC": "High-income countries", "OWID_LIC": "Low-income countries",
    "OWID_LMC": "Lower-middle-income countries", "OWID_UMC": "Upper-middle-income countries",
    "OWID_MOD": "Modena", "OWID_SAX": "Saxony", "OWID_SML": "Somaliland", "OWID_SOS": "South Ossetia",
    "OWID_SRM": "Serbia and Montenegro", "OWID_TRS": "Transnistria", "OWID_USS": "USSR",
    "OWID_YGS": "Yugoslavia", "OWID_ZAN": "Zanzibar", "OWID_RVN": "South Vietnam", "OWID_YAR": "North Yemen",
    "OWID_ERE": "Former Eritrea", "OWID_KRU": "Former Korea", "OWID_SDN": "Former Sudan",
    "OWID_YPR": "South Yemen", "ANT": "Netherlands Antilles", "WB_EAP": "East Asia and Pacific",
    "WB_ECA": "Europe and Central Asia", "WB_MENAP": "Middle East, North Africa, Afghanistan and Pakistan",
}  # fmt: skip
_REGIONS = re.compile(
    r"""great\ britain | (?:north|south)[ -](?:east|west)(?:\ england)? | (?:east|west)\ midlands
    | east\ of\ england | yorkshire\ and\ (?:the\ )?humber | northwest\ territories | new\ england
    | newfoundland\ and\ labrador""",
    re.VERBOSE,
)
_PEOPLE = re.compile(r"(?:[ai]n|ish|ese|ch|[^aeiou]i|ic|ek|ss|ai)s?$")
_NOT_PEOPLE = re.compile(
    r"(?:stan|land|tain|spain|japan|iran|oman|sudan|jordan|bahrain|benin|bhutan|taiwan)s?$"
)
_NAME = r"[A-Z][\w.'’-]*(?:(?:\ (?:and|of|the|upon|on|&))*\ [A-Z][\w.'’-]*){0,5}"
_AT_THE_END = re.compile(
    rf"""(?P<rest>.*?) (?<!born)(?<!made) \ (?P<link> in | for | across | (?<=regions\ )of | (?<=areas\ )of
         | (?<=opulation\ )of ) \ (?:the\ )? (?P<name>{_NAME})""",
    re.VERBOSE,
)
_EXCLUSION = re.compile(r"(?P<name>.+?) \(?(?P<less>(?:excluding|excl\.?|except|outside) .+?)\)?")
_NO_PLACE = re.compile(
    r"(?:total|all|overall|others?|unknown|not (?:known|stated)|rest of|average|national|both)\b",
    re.IGNORECASE,
)

_WHOLE = re.compile(
    r"(?:(?:grand )?total|all(?! saints)|overall|average|both)\b|national(?: total| average)?$", re.I
)


def place_coded(code: str) -> str | None:
    area = area_coded(code)
    return area.name if area else _OTHER_CODES.get(code)


@lru_cache(maxsize=65_536)
def is_place(name: str) -> bool:
    """Whether it is known as a place's name. "French" and "Irish" name a language or a people."""
    key = folded(name)
    if area := area_named(name):
        is_own_name = folded(area.name) == key or not _PEOPLE.search(key) or _NOT_PEOPLE.search(key)
        return bool(is_own_name) and key not in ("global", "earth", "planet", "us" * (name != "US"))
    is_people = key in ("english", "scottish", "welsh")
    return bool(_REGIONS.fullmatch(key) or (known_place(name) and not is_people))


def are_places(names: Collection[str]) -> bool:
    """Whether most of these labels are places, by name or by code."""
    some = [name for name in list(names)[:300] if not is_no_place(name)]
    known = sum(is_place(name) or (len(name) > 2 and bool(place_coded(name))) for name in some)
    coded = sum(bool(place_coded(name)) for name in some)
    return (known > 0 and 5 * known >= 3 * len(some)) or (coded > 3 and 5 * coded >= 4 * len(some))


def is_no_place(label: str) -> bool:
    """Such as "Total" or "Other", in a list of places."""
    return bool(_NO_PLACE.match(label)) and not label.startswith("All Saints")


def is_the_whole(label: str) -> bool:
    """Whether it is the total of a list of places, and so not one of them."""
    return bool(_WHOLE.match(label))


def place_of_part(part: str, *, may_be_unknown: bool) -> tuple[str, str, str] | None:
    """The place in one part of a title, the words that stay in the title, and those that only describe it.

    A name that is in no gazetteer counts after "in", or alone if it `may_be_unknown`.
    """
    part = part.removeprefix("the ")
    if (found := _EXCLUSION.fullmatch(part)) and is_place(found["name"]):
        # Statistics Canada's surveys leave out its thinly peopled north, and their figures are Canada's.
        is_whole = re.fullmatch(r"excluding (?:the )?territories", found["less"])
        return (found["name"], "", found["less"]) if is_whole else (part, "", "")
    if _are_known(part) or (may_be_unknown and _is_proper(part)):
        return part, "", ""
    if (found := _AT_THE_END.fullmatch(part)) and (
        _are_known(found["name"]) or (found["link"] == "in" and _is_proper(found["name"]))
    ):
        return found["name"], found["rest"], ""
    return _opening_country(part)


def _opening_country(part: str) -> tuple[str, str, str] | None:
    """As in "UK unemployment rate" or a file's name, but not in "US dollar" or "EU nationals"."""
    words = part.split()
    for size in range(min(3, len(words) - 1), 0, -1):
        name, rest = " ".join(words[:size]), " ".join(words[size:])
        area = area_named(name)
        if area and area.is_country and is_place(name) and (name == "US" or not is_common_word(name)):
            is_of_something = re.match(r"(?:dollar|born|national|citizen|and\b|to\b|v)", rest, re.IGNORECASE)
            return None if is_of_something else (area.name, rest, "")
    return None


def _are_known(text: str) -> bool:
    """One place, or several joined by "and", where a name may hold "and" itself."""
    if is_place(text):
        return True
    return any(
        is_place(text[: each.start()]) and _are_known(text[each.end() :])
        for each in list(re.finditer(" (?:and|&) ", text))[:3]
    )


def _is_proper(text: str) -> bool:
    words = re.findall(r"[A-Z][a-z'’]+", text)
    if not re.fullmatch(_NAME, text, re.VERBOSE) or area_named(text) or re.search(r"\d|[A-Z]{2}", text):
        return False
    return any(not is_common_word(word) and not _is_calendar_word(word) for word in words)


def _is_calendar_word(word: str) -> bool:
    return word.lower() in MONTHS | WEEKDAYS
