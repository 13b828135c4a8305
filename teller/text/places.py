"""The places that a text names, and the country that each is in."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from teller.text.lexicon import is_common_word

# What the gazetteer lacks or spells otherwise, by country. After the bar come places within it.
_ADDITIONS = {
    "AE": "UAE | Dubai",
    "AR": "Argentine, Argentinian |",
    "CD": "Congo, DR Congo, DRC | Goma",
    "CI": "Cote d'Ivoire |",
    "DK": "Dane |",
    "EC": "Ecuadorian |",
    "ES": "Spaniard | Catalonia, Andalusia",
    "FR": "Frenchman, Frenchwoman | Marseille, Lyon, Bordeaux",
    "GB": "UK, Britain, Briton | England, Scotland, Wales, Northern Ireland",
    "HK": "Hong Kong |",
    "IL": "| Tel Aviv",
    "IN": "| Mumbai, Kolkata, Kashmir",
    "MK": "North Macedonia |",
    "MM": "Burma |",
    "PH": "Philippine |",
    "PS": "| Gaza, West Bank",
    "RU": "Kremlin | St Petersburg",
    "SA": "Saudi |",
    "SZ": "Eswatini |",
    "TR": "Turk | Istanbul",
    "UA": "| Kiev, Odesa, Kharkiv, Crimea, Donetsk, Kherson, Lviv",
    "US": "US, USA, America | Washington, Los Angeles, Chicago, Houston, San Francisco, Miami, Boston",
}
_PEOPLES_OF_REGIONS = {"english": "england", "scottish": "scotland", "welsh": "wales", "gazan": "gaza"}
_LEADS_TO_A_PLACE = re.compile(
    r"""\b(?:[Ii]n|[Nn]ear|[Aa]cross|[Oo]utside|off|(?:city|town|village|island|province|state|coast)\ of)
        \ (?:the\ )?(?:(?:north|south|east|west)[a-z-]*\ |central\ )?\Z""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Place:
    key: str
    """The same for every name of a country and its people."""
    countries: frozenset[str] = frozenset()
    """Those that it may be in. Empty when that is not known."""
    is_country: bool = False

    def meets(self, other: "Place") -> bool:
        """They are one place, or one is the other's country."""
        is_within = (self.is_country or other.is_country) and bool(self.countries & other.countries)
        return self.key == other.key or is_within


def folded(name: str) -> str:
    """In lower case, without accents or full stops."""
    plain = unicodedata.normalize("NFKD", name.replace(".", "").replace("’", "'")).casefold()
    return "".join(each for each in plain if not unicodedata.combining(each))


def known_place(name: str) -> Place | None:
    key = _PEOPLES_OF_REGIONS.get(folded(name), folded(name))
    return _gazetteer().get(key) or (_peoples().get(key[:-1]) if key.endswith("s") else None)


def leads_to_a_place(text: str, position: int) -> bool:
    """Whether the words before `position` are such as "in" or "the city of"."""
    return bool(_LEADS_TO_A_PLACE.search(text, max(0, position - 40), position))


@cache
def _peoples() -> dict[str, Place]:
    return {name: place for name, place in _gazetteer().items() if name.endswith(("an", "i", "on", "k"))}


@cache
def _gazetteer() -> dict[str, Place]:
    from countryinfo import all_countries

    own: dict[str, tuple[int, str]] = {}
    within: dict[str, set[str]] = defaultdict(set)
    for country in (each.info() for each in all_countries()):
        code = (country.get("ISO") or {}).get("alpha2")
        if not code or country["name"] in ("Scotland", "Wales"):
            continue
        added, _, inner = _ADDITIONS.get(code, "").partition("|")
        spellings = [each for each in country.get("altSpellings") or () if not each.isupper()]
        names = [country["name"].removeprefix("The "), *spellings, *(country.get("demonym") or "").split(",")]
        for name in filter(None, (folded(each.strip()) for each in (*names, *added.split(",")))):
            # "French" is also said of Réunion, so the most populous country has the word.
            own[name] = max(own.get(name, (-1, "")), (country.get("population") or 0, code))
        provinces = [each for each in country.get("provinces") or () if not _is_plain_english(each)]
        capital = country.get("capital")
        for name in (*provinces, *inner.split(","), capital if isinstance(capital, str) else ""):
            within[folded(name.strip())].add(code)
    places = {name: Place(name, frozenset(codes)) for name, codes in within.items() if len(name) > 3}
    return places | {
        name: Place(code, frozenset({code, *within.get(name, ())}), True) for name, (_, code) in own.items()
    }


def _is_plain_english(name: str) -> bool:
    """True of provinces such as "Central" and "North East", and not of "New York"."""
    return all(is_common_word(word) for word in re.split(r"[ -]", name))
