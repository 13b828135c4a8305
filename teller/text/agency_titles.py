"""The place and unit that the ONS and FRED write into a series' title, and the ONS's shorthand."""

import re
from dataclasses import dataclass

from teller.text.areas import area_named

_UK = "United Kingdom"
_PARTS_OF_THE_UK = re.compile(
    r"""(?<!excluding\ )(?<!excl\ )(?<!outside\ )(?<!Bank\ of\ )\b(?:
        England\ (?:and|&)\ Wales | East\ of\ England | (?:North|South)[ -](?:East|West)(?:\ England)?
        | (?:East|West)\ Midlands | Yorks(?:hire)?\ (?:and|&)\ (?:the\ )?Humber | N(?:orthern|\.)?\ Ireland
        | (?:(?:Inner|Outer)\ )?London | England | Scotland | Wales | Great\ Britain
        | (?-i:GB) | (?<=:\ )East(?=\ ?:)
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_FULL_NAMES = {"gb": "Great Britain", "n ireland": "Northern Ireland", "east": "East of England"}
_THE_UK = re.compile(r"(?:^|(?<=[:;,(-]))\s*(?:UK|United Kingdom)\b(?![ -](?:born|nationals?|residents?))")
# In such a title, another country is the other party to something that happens in the agency's own.
_CROSS_BORDER = re.compile(
    r"""\b(?:inward|outward|exports?|imports?|trade|balance|BoP|visits?|born|birth|national(?:s|ity)|citizens?
        |exchange|investments?|FDI|(?:im|e)?migra\w+|credits|debits|assets|liabilities|(?-i:EX|IM))\b""",
    re.VERBOSE | re.IGNORECASE,
)
_SEPARATOR = re.compile(r"\s*[:;]\s*|\s+-\s*|\s*-\s+|-(?=\(|N?SA\b)")
_SCALES = {"m": "million", "mn": "million", "b": "billion", "bn": "billion", "k": "thousand"}
_MONEY = re.compile(
    r"([£$€])\s?(?:(million|billion|thousand)s?|(mn?|bn?|k)|('?000)'?s?)?(?![\w£$€])", re.IGNORECASE
)
_COUNT = re.compile(
    r"(?<!\w)(?<!per )(?:in )?(?:(thous(?:ands?)?|(?<![\d,.])'?000'?s)|([mb]illion)s?)\b", re.IGNORECASE
)
_PERCENT = re.compile(r"%|\bper ?cent(?:age)?\b", re.IGNORECASE)
_BARE_PERCENT = re.compile(rf"(?:(?<=[:;(-])|(?<=SA))\s*(?:{_PERCENT.pattern})\s*(?=$|[:;)])", re.IGNORECASE)
_RATIO = re.compile(r"\bper 1[0,]+ [a-z ]+", re.IGNORECASE)
_BASE = re.compile(r"\(?\b(?:[A-Z][a-z]{2} )?\d{4}\s?=\s?100\)?")
_CHANGE = re.compile(r"\b(?:rate|growth|change)\b", re.IGNORECASE)
_ROLLING = re.compile(
    r"^(?!.*single.month).*(?:\bLFS\b|\bvacancies\b|(?:employment|inactivity) rate \(aged)", re.IGNORECASE
)
_ASIDES = re.compile(r"^LFS\b|^Regional\b|^International Comparison\b|Annual = .*|\bby (?:Sector|Industry)\b")
_SHORTHAND = {
    r"(CP|CVM)(N?SA)": r"\1, \2",
    r"NSA": "not seasonally adjusted",
    r"SA": "seasonally adjusted",
    r"HC": "headcount",
    r"FTE": "full-time equivalent",
    r"CVM": "chained volume measure",
    r"CP|Cur\.Price": "current prices",
    r"OS": "Overseas residents'",
    r"M&A": "Mergers and acquisitions",
    r"AWE": "Average weekly earnings",
    r"BoP": "Balance of payments",
    r"PS": "Public sector",
    r"Govt?": "Government",
    r"Corps": "Corporations",
    r"Adm(?:in)?": "Administration",
    r"excl?": "excluding",
    r"emp": "employee",
    r"mths": "months",
    r"yr": "year",
    r"yrs": "years",
    r"(?<=RATE )00|(?<=INDEX )00": "",
}
_ENDS_WITH_PLACE = re.compile(r",? (?:in|for) (?:the )?(?=[A-Z])")
_LOCAL = re.compile(r".+, [A-Z]{2}(?:-[A-Z]{2})*(?: \(\w+\))?|.+ Census (?:Region|Division)")
_US_STATES = re.compile(
    r"""Alabama|Alaska|Arizona|Arkansas|California|Colorado|Connecticut|Delaware|District\ of\ Columbia
    |Florida|Georgia|Hawaii|Idaho|Illinois|Indiana|Iowa|Kansas|Kentucky|Louisiana|Maine|Maryland
    |Massachusetts|Michigan|Minnesota|Mississippi|Missouri|Montana|Nebraska|Nevada|Ohio|Oklahoma
    |(?:North|South)\ (?:Carolina|Dakota)|Oregon|Pennsylvania|Rhode\ Island|Tennessee|Texas|Utah|Vermont
    |(?:West\ )?Virginia|Washington|Wisconsin|Wyoming|New\ (?:Hampshire|Jersey|Mexico|York)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Titled:
    title: str
    place: str | None
    unit: str | None = None


def ons_title(title: str, unit: str = "", before_unit: str = "") -> Titled:
    """`unit` and `before_unit` are the ONS's own fields. They can be wrong, so the title comes first."""
    rest, stated = _without_unit(title.strip(" ."), f"{before_unit.strip()}{unit.strip()}")
    rest, place = _without_place(_ASIDES.sub("", rest))
    rest = re.sub(r"(?<=\d)(?=yrs?\b)", " ", re.sub(r"\(\s*\)", "", rest))
    parts = [each.strip(" ,-") for each in _SEPARATOR.split(rest)]
    words = ", ".join(each for each in parts if each and each != "All")
    for short, full in _SHORTHAND.items():
        words = re.sub(rf"\b(?:{short})\b", full, words)
    words = " ".join(re.sub(r"\s*&\s*", " and ", words).split()).replace(" ,", ",") or title.strip()
    return Titled(words[:1].upper() + words[1:], place, stated)


def is_three_month_average(title: str) -> bool:
    """Whether the ONS files this series' rolling three months under the middle one."""
    return bool(_ROLLING.search(title))


def fred_title(title: str) -> Titled:
    """FRED ends a title with its place, unless that is the United States."""
    title = re.sub(r"\s*\(DISCONTINUED\)| in U\.S\. City Average", "", title).strip()
    for found in _ENDS_WITH_PLACE.finditer(title):
        rest, place = title[: found.start()], title[found.end() :]
        if _US_STATES.fullmatch(place):
            is_a_country_too = found[0].strip(", ").startswith("in") and area_named(place)
            return Titled(rest, f"{place} (US state)" if is_a_country_too else place)
        if area_named(place) or (_LOCAL.fullmatch(place) and not _ENDS_WITH_PLACE.search(place)):
            return Titled(rest, place)
    # "Brent - Europe" and "Bank of Japan" are not about the United States, and their place is not certain.
    names = re.findall(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)?", title)
    words = {each for name in names for each in (name, *name.split())}
    areas = {area.key for each in words if (area := area_named(each)) and area.name.lower() == each.lower()}
    is_foreign = areas - {"US"} and not _CROSS_BORDER.search(title)
    return Titled(title, None if is_foreign else "United States")


def _without_unit(title: str, field: str) -> tuple[str, str | None]:
    if money := _MONEY.search(title):
        return _cut(title, money), _money(money)
    if count := _COUNT.search(title):
        return _cut(title, count), "thousands" if count[1] else f"{count[2].lower()}s"
    base = _BASE.search(title)
    if _PERCENT.search(title) or field == "%" or (base and _CHANGE.search(title)):
        return _BARE_PERCENT.sub("", _BASE.sub("", title)), "%"
    if base:
        return _cut(title, base), f"Index, {base[0].strip('()')}"
    if ratio := _RATIO.search(title):
        return title, ratio[0].strip().replace(" emp ", " employee ")
    if money := _MONEY.fullmatch(field):
        return title, _money(money)
    return title, "thousands" if re.fullmatch(r"[,']?000'?s?", field) else _SCALES.get(field, field) or None


def _money(found: re.Match[str]) -> str:
    scale = "thousand" if found[4] else (found[2] or found[3] or "").lower()
    return f"{found[1]} {_SCALES.get(scale, scale)}".strip()


def _without_place(title: str) -> tuple[str, str]:
    title = _THE_UK.sub("", title)
    if len(found := list(_PARTS_OF_THE_UK.finditer(title))) == 1:
        name = found[0][0]
        before = re.sub(r"\b(?:in|for)(?: the)? $", "", title[: found[0].start()])
        name = _FULL_NAMES.get(name.lower().replace(".", ""), name.replace("&", "and"))
        return before + title[found[0].end() :], name
    if not _CROSS_BORDER.search(title):
        for part in _SEPARATOR.split(title):
            name = _ENDS_WITH_PLACE.split(part)[-1].strip()
            if area_named(name):
                return re.sub(rf"(?: (?:in|for) (?:the )?)?\b{re.escape(name)}", "", title, count=1), name
    return title, _UK


def _cut(title: str, found: re.Match[str]) -> str:
    return title[: found.start()] + title[found.end() :]
