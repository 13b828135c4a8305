"""What is printed around a sentence and is no part of it: datelines, labels, outlets' names and links.

Only what is recognised is cut. An unknown opening or ending may be the subject, a source or a denial.
"""

import re
from functools import cache
from importlib.resources import files
from zoneinfo import available_timezones

from teller.text.doubt import doubts

_BULLET = re.compile(r"(?:[*•·▪]|[-–](?! [\d.$£€])|\d{1,2}[.)]) +")
_AGENCIES = r"""(?:
    AP | AFP | Reuters | PA | PA\ Media | UPI | CNN | Bloomberg | Xinhua | ANI | PTI | IANS | AAP | dpa | EFE
    | Kyodo | Yonhap | TASS | JTA | Thomson\ Reuters\ Foundation | (?:[A-Z]\w+\ ){0,2}(?:Wire|News|Newswire)
)"""
_DASH = r"(?:\ ?(?:—|―|--)\ ?|\ [-–]\ )"
_DATE = r"(?:,\ [A-Z][a-z]{2,8}\.?\ \d{1,2}(?:,\ \d{4})?)?"
_CAPITALS = r"[A-ZÀ-Þ][A-ZÀ-Þ.'’-]+(?:[ /][A-ZÀ-Þ][A-ZÀ-Þ.'’-]*){0,4}"
_PROPER = r"[A-ZÀ-Þ][\w.'’-]*(?:[ /][A-ZÀ-Þ][\w.'’-]*){0,3}"
_WIRE_DATELINE = re.compile(
    rf"""
    (?:(?P<place>{_PROPER}(?:,\ {_PROPER})?){_DATE}\ ?)?\({_AGENCIES}\)(?:{_DASH}|:\ |\ ?(?=[A-Z"“]))
    """,
    re.VERBOSE,
)
# A local station's call sign, as in "DAYTON, Ohio (WXYZ) - ".
_STATION_DATELINE = re.compile(
    rf"(?P<place>{_CAPITALS}(?:,\ {_PROPER})?)\ \([KW][A-Z]{{2,3}}\){_DASH}", re.VERBOSE
)
_PLACE_DATELINE = re.compile(
    rf"""
    (?P<place>{_CAPITALS})(?P<region>,\ (?:[A-Z][a-z]|[A-Z]\.)[\w. ]{{1,20}}?)??(?P<date>{_DATE})
    (?:\ \([A-Z][a-z][\w ]{{1,20}}\))?(?:{_DASH}|:\ )(?=["“‘'A-Z\d])
    """,
    re.VERBOSE,
)
# Common in datelines, and not the name of a time zone.
_CITIES = """
    sydney, melbourne, canberra, brisbane, perth, auckland, honolulu, reykjavik, davos, lyon, hamburg,
    washington, united nations, beijing, new delhi, delhi, mumbai, geneva, the hague, frankfurt, munich,
    milan, barcelona, strasbourg, vatican city, ankara, tel aviv, ramallah, gaza city, islamabad, hanoi,
    abuja, cape town, abu dhabi, doha, ottawa, wellington, rio de janeiro, brasilia, san francisco,
    san diego, seattle, boston, atlanta, miami, houston, dallas, austin, philadelphia, baltimore, las vegas,
    new orleans, st. louis, minneapolis, cleveland, pittsburgh, nashville, orlando, portland, sacramento,
    milwaukee, des moines, manchester, birmingham, leeds, liverpool, glasgow, edinburgh, cardiff, bristol,
    sheffield, newcastle, york
"""
# Written in full in datelines, and not in the list of countries.
_REGIONS = """
    alaska, hawaii, idaho, iowa, maine, ohio, texas, utah, california, florida, england, scotland, wales,
    northern ireland, south korea, north korea, west bank, gaza strip, ontario, quebec, british columbia
"""
_LABEL = re.compile(
    r"""
    (?:AP\ )?(?i:
        breaking(?:\ news)? | exclusive | updated?(?:\ \d+)? | watch(?:\ live)? | listen | video
        | live(?:\ updates)? | revealed | just\ in | analysis | opinion
    )(?::\ ?(?!\d\d\b[ :])|:\ |\ \|\ |\ [-–—]\ (?=[A-Z]))
    | (?:UPDATE\ \d+|EXCLUSIVE|Exclusive|ANALYSIS|Analysis)-(?=[A-Z])
    """,
    re.VERBOSE,
)
_SEPARATOR = re.compile(r" [-–—|] ")
KNOWN_OUTLETS = r"""(?:
    AP | Associated\ Press | Reuters | AFP | BBC(?:\ Sport)? | CNN(?:\ ?Politics)? | NPR | PBS | CNBC
    | ESPN | Al\ Jazeera | Bloomberg | Guardian | Independent | Telegraph | Politico | Axios | HuffPost
    | Newsweek | Vox | WSJ | USA\ T(?:oday|ODAY) | Economist | DW | France\ 24
)"""
"""A verbose pattern."""
_OUTLET = re.compile(
    rf"""
    [\w-]+(?:\.[\w-]+)*\.(?:com|org|net|info|news|[a-z]{{2}})
    | (?:The\ )?(?:{KNOWN_OUTLETS} | Sun | Hill | Times)
    | (?!(?:Good|Bad|Old|Hard|Tough|Big|More|Three|Four|Five|Ten|Many|Viral|Facebook|Last)\ )
      (?:[A-Z][\w.&’']*\ ){{1,4}}(?:
        News | Times | Post | Wire | Herald | Journal | Gazette | Tribune | Chronicle | Observer | Courier
        | Echo | Mail | Express | Mirror | Standard | Globe | Examiner | Inquirer | Dispatch | Online
    )
    """,
    re.VERBOSE,
)
_SECTION = re.compile(
    r"(?:(?:World|US|UK|Local) )?[Nn]ews|World|(?:US )?[Pp]olitics|Business|Science|Health|Sports?|Opinion"
)
_CONNECTIVE = re.compile(
    r"""
    (?:
        (?:
            And\ yet | And | But | Yet | So | However | Meanwhile | Moreover | Furthermore | Also | Still
            | Instead | Indeed | Nevertheless | Separately | Additionally | In\ addition | In\ fact
            | For\ example | For\ instance | By\ contrast
        ),
        | And(?:\ yet)?(?!\ so\b) | But(?!\ for\b) | Yet(?!\ (?:another|again|more|to)\b) | Meanwhile
    )\ (?=\S)
    """,
    re.VERBOSE,
)
_LINK = re.compile(r"(?:related|read (?:more|also|next)|see also|also read|more|photos?):", re.IGNORECASE)
_CUT_OFF = re.compile(r"(?:…|\.\.\.|:)[\]) ]*(?:(?:Continue reading|Read more)\W*)?$")


def opening_length(sentence: str, article: str = "") -> int:
    """How many characters at the start are a bullet, a dateline or a label such as "Watch:".

    A town that is not well known counts as a dateline if the `article` also says "in" that town.
    """
    at = bullet.end() if (bullet := _BULLET.match(sentence)) else 0
    if dateline := _dateline(sentence, at, article):
        at = dateline.end()
    return label.end() if (label := _LABEL.match(sentence, at)) else at


def dateline_place(article: str) -> str | None:
    """Where an article was filed from: "Dayton, Ohio" for one that opens "DAYTON, Ohio (AP) —"."""
    # A caption or a standfirst may come before the first paragraph.
    for paragraph in [line for line in article.splitlines() if line.strip()][:3]:
        if (dateline := _dateline(paragraph.strip(), 0, article)) and dateline["place"]:
            place = dateline["place"] + (dateline.groupdict().get("region") or "")
            town, comma, region = place.partition(", ")
            return (town.title().replace("'S", "'s") if town.isupper() else town) + comma + region
    return None


def is_dateline_place(name: str) -> bool:
    """Whether it is a country, or a region or a city that is common in datelines."""
    return name.lower() in _known_regions() or name.lower() in _known_cities()


def _dateline(sentence: str, at: int, article: str) -> re.Match[str] | None:
    for pattern in (_WIRE_DATELINE, _STATION_DATELINE):
        if (wire := pattern.match(sentence, at)) and not doubts(wire[0]):
            return wire
    dateline = _PLACE_DATELINE.match(sentence, at)
    return dateline if dateline and _is_place(dateline, article) else None


def _is_place(dateline: re.Match[str], article: str) -> bool:
    place, region = dateline["place"], (dateline["region"] or "").removeprefix(", ")
    # Before a headline, "JAMAICA:" tells what the news is about.
    if dateline[0].endswith(": ") and not re.search(r"\.\W?$", dateline.string):
        return False
    if place.lower() in _known_cities() or f" in {place.title()}" in article:
        return True
    is_region = region.endswith(".") or region.lower() in _known_regions()
    return (is_region or bool(dateline["date"])) and len(place) > 3 and not doubts(dateline[0])


@cache
def _known_regions() -> frozenset[str]:
    rows = (files("tzdata.zoneinfo") / "iso3166.tab").read_text(encoding="utf-8").splitlines()
    countries = {re.sub(r" \(.*", "", row[3:]).lower() for row in rows if not row.startswith("#")}
    return frozenset(countries | {region.strip() for region in _REGIONS.split(",")})


@cache
def _known_cities() -> frozenset[str]:
    zones = [
        zone for zone in available_timezones() if zone.startswith(("Africa/", "America/", "Asia/", "Europe/"))
    ]
    in_zones = {zone.rpartition("/")[2].replace("_", " ").lower() for zone in zones}
    return frozenset(in_zones | {city.strip() for city in _CITIES.split(",")})


def without_outlet(title: str, summary: str = "", host: str = "") -> str:
    """The title without the outlet's name at its end.

    An unknown name is recognised if it is that of the `host` that published the article, or if the `summary`
    is an aggregator's, which repeats the title without the dash.
    """
    headline = title
    for separator in reversed(list(_SEPARATOR.finditer(title))[-3:]):
        before, ending = title[: separator.start()], headline[separator.end() :].strip()
        is_last = headline == title
        is_outlet = (
            _OUTLET.fullmatch(ending)
            or ("|" in separator[0] and _SECTION.fullmatch(ending))
            or re.sub(r"^the |\W", "", ending.lower()) in host.split(".")[:-1]
            or (is_last and summary.split() == f"{before} {ending}".split())
        )
        if not is_outlet or doubts(ending) or len(before.split()) < 3:
            break
        headline = before
    return headline


def without_connective(sentence: str) -> str:
    connective = _CONNECTIVE.match(sentence)
    return capitalised(sentence[connective.end() :]) if connective else sentence


def capitalised(text: str) -> str:
    """Gives the first word a capital, unless it is spelled like "mRNA" or "p53"."""
    return text[:1].upper() + text[1:] if re.match(r"[a-z]+(?![A-Za-z\d])", text) else text


def with_full_stop(statement: str, sentence: str) -> str:
    """Gives a statement back the full stop that went with the end of its sentence."""
    lost_it = re.search(r"\.\W?$", sentence) and not re.search(r"[.!?…]\W?$", statement)
    return f"{statement}." if lost_it else statement


def is_link(sentence: str) -> bool:
    """Whether the sentence points to another article, as "Read more: ..." does."""
    return bool(_LINK.match(sentence))


def is_cut_off(sentence: str) -> bool:
    return bool(_CUT_OFF.search(sentence))


def list_items(text: str) -> list[str]:
    """The lines of a list without their bullets or numbers. A line that introduces the list is left out."""
    lines = [re.sub(r"^(?:[-*•]|\d{1,2}[.)])\s+", "", line.strip()) for line in text.splitlines()]
    return [line for line in lines if line and not line.endswith(":")]
