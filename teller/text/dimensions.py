"""The words of a statistical database: its totals, units, scales and notes on a figure."""

import re
from collections.abc import Iterable

from teller.text.areas import area_named

_WHOLE = re.compile(
    r"""total|all|all\ categories\b.*|all\ (?:ages|sectors|persons|activities)|both\ sexes|total\ economy
        |not\ applicable|non?\ transformed\ data""",
    re.VERBOSE | re.IGNORECASE,
)
_SAYS_NOTHING_ALONE = re.compile(r"[\W\d]+|yes|no|other|unknown|none", re.IGNORECASE)
_BY = re.compile(r",? (?:by|efter|etter|nach|par|por) (\w+)[^(]*?(?= [-–] | \(|$)")
_OF_THE_TABLE = re.compile(
    r"""\s*[-–,]\s*(?:(?:annual|quarterly|monthly|daily)\ data
        |ECOICOP\ ver\.\ ?\d|indices\ and\ rates\ of\ change)
        |\s*\((?:annual|quarterly|monthly|daily)\ data\)""",
    re.VERBOSE | re.IGNORECASE,
)
_BASE = re.compile(r"\s*\((\d{4}\s?=\s?100)\)")
_SCALES = {2: "hundreds", 3: "thousands", 6: "millions", 9: "billions", 12: "trillions"}
_UNIT_CODES = {
    "USD": "US dollars", "EUR": "euros", "GBP": "pounds sterling", "JPY": "yen", "CHF": "Swiss francs",
    "XDC": "domestic currency", "PC": "%", "PT": "%", "PCCH": "% change", "PCPA": "% a year", "IX": "Index",
    "PS": "persons", "PURE_NUMB": "",
}  # fmt: skip
_IN_BRACKETS = re.compile(r"\(([^()]+)\)")
_UNIT_WORDS = re.compile(
    r"""[%$£€]|=\ ?100|\b(?:per|percent\w*|LCU|(?<!\d\ )years|people|number|tons?|tonnes|[kM]?t|kg|kWh|km|days
        |hectares|thousands?|millions?|billions?|dollars?)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_UNIT_ENDING = re.compile(r", ((?:Percent\b|US dollar|Domestic currency|Index$|Persons$)[^,]*)$")
_ASIDE = re.compile(r"(?<=\S)(?: \(([^()]+)\)|, ([^,()]+))$")
_SCALED = re.compile(r"(?<!per )\b(?:thousand|[mb]illion)s?\b|^(?:1[ ,]|')?000(?!\d)", re.IGNORECASE)
_UNIT_OF_A_RATE = re.compile(r"%|\bper\b|percent|index", re.IGNORECASE)
_METHOD = re.compile(r" \((modeled (?:ILO )?estimate)\)")
_NOTES = {
    "forecast": "forecast|project",
    "break": "break",
    "unreliable": "low reliab|unreliab",
    "provisional": "provisional|prelimin",
    "estimated": "estimate|imputed",
    "revised": "revised",
}


def is_whole(label: str) -> bool:
    """Whether a category narrows nothing, as "Total" does."""
    return bool(_WHOLE.fullmatch(label))


def needs_its_dimension(label: str) -> bool:
    return bool(_SAYS_NOTHING_ALONE.fullmatch(label))


def names_two_measures(title: str) -> bool:
    return bool(re.search(r" (?:vs\.?|versus) ", title))


def without_breakdown(title: str, dimensions: Iterable[str]) -> str:
    """ "Population by sex and age" is "Population", if one of those is a dimension of the table."""
    words = {word for name in dimensions for word in re.findall(r"\w+", name.lower())}
    title = _OF_THE_TABLE.sub("", title).strip()
    for start in range(len(title)):
        if (found := _BY.match(title, start)) and found[1].lower() in words:
            return title[:start] + title[found.end() :]
    return title


def place_of_table(title: str, publisher: str) -> str | None:
    """The place that ends its title, or else the country in a name such as "Statistics Norway"."""
    if (found := re.search(r" by .* in ((?:[A-Z]\w+ ?)+)$", title)) is not None:
        return found[1]
    found = re.fullmatch(r"Statistics (.+)|.*Statistic.*, (.+)", publisher)
    area = area_named(found[1] or found[2]) if found else None
    return area.name if area else None


def with_base(title: str, unit: str | None) -> tuple[str, str | None]:
    """Moves an index's base from the title to the unit."""
    found = _BASE.search(title)
    if found and (unit or "index").lower() == "index":
        return _BASE.sub("", title), f"Index, {found[1]}"
    return _BASE.sub("", title), unit


def unit_coded(code: str) -> str | None:
    """For the few codes that agencies share."""
    return _UNIT_CODES.get(code)


def scaled_unit(unit: str | None, power: int = 0) -> str | None:
    """With its power of ten in words. Raises ValueError for a power that has no word."""
    if (
        unit
        and re.search(r"rate of change|growth rate", unit, re.IGNORECASE)
        and not _UNIT_WORDS.search(unit)
    ):
        unit = f"{unit}, %"
    if not power:
        return unit or None
    if power not in _SCALES:
        raise ValueError(f"its figures are in units of 10 to the power of {power}")
    return f"{_SCALES[power]} of {unit}" if unit else _SCALES[power]


def power_named(scale: str) -> int:
    """Of "Thousands", "Units" or "3". Raises ValueError for anything else."""
    powers = {"unit": 0, "": 0} | {word.removesuffix("s"): power for power, word in _SCALES.items()}
    name = scale.lower().removesuffix("s")
    return powers[name] if name in powers else int(scale)


def split_indicator(name: str) -> tuple[str, str | None, tuple[str, ...]]:
    """The World Bank's "GDP (current US$)" as a measure, a unit, and any note on how it was estimated."""
    method, name = tuple(_METHOD.findall(name)), _METHOD.sub("", name)
    for found in reversed(list(_IN_BRACKETS.finditer(name))):
        if _UNIT_WORDS.search(found[1]):
            unit = found[1].replace("LCU", "local currency").replace("/capita", " per capita")
            for short, full in {"Mt": "million tonnes", "kt": "thousand tonnes", "t": "tonnes"}.items():
                unit = re.sub(rf"\b{short}\b", full, unit)
            return " ".join((name[: found.start()] + name[found.end() :]).split()), unit, method
    return name.strip(), None, method


def without_unit_ending(name: str, currency: str | None) -> tuple[str, str | None]:
    """A name, and the unit after its last comma, where the IMF puts it. `currency` is the country's own."""
    if not (found := _UNIT_ENDING.search(name)):
        return name, None
    return name[: found.start()], currency if currency and found[1] == "Domestic currency" else found[1]


def with_stated_unit(name: str, unit: str | None) -> tuple[str, str | None]:
    """Moves "(thousands)" or ", per cent" from a name to the unit, if the unit does not already say it."""
    found = _ASIDE.search(name)
    stated = (found[1] or found[2]) if found else ""
    if not found or not (_SCALED.search(stated) or (not unit and re.match("%|per ?cent", stated))):
        return name, unit
    if unit and (_SCALED.search(unit) or _UNIT_OF_A_RATE.search(unit)):
        return name, unit
    stated = re.sub(r"^(?:1[ ,]|')?000'?s?", "thousand", stated)
    return name[
        : found.start()
    ], f"{stated} {unit}" if unit and unit.lower() not in stated.lower() else stated


def note_named(words: str) -> str | None:
    """What an agency's note on a figure, such as "Provisional value", says of it. The gravest comes first."""
    return next((note for note, signs in _NOTES.items() if re.search(signs, words, re.IGNORECASE)), None)
