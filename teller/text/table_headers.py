"""What a statistical table's headers call their columns, and what its labels say about a figure."""

import re
from typing import Literal

from teller.text.column_names import name_words

Role = Literal[
    "period",
    "place",
    "title",
    "unit",
    "scale",
    "flag",
    "url",
    "released",
    "value",
    "code",
    "ignored",
    "label",
]

_AREA = r"""
    (?: place | country | countries | entity | nation | region | area | geo | geography | geographies | ward
      | location | town | city | borough | district | county | state | province | territory | municipality
      | parish | village | constituency | local_authority | council | la | lad | neighbou?rhood | police_force
      | economy | geopolitical_entity | jurisdiction | prefecture | canton | commune | iso | cou )
"""
# Each meets a whole name as `name_words` writes it. The first that fits gives the role.
_ROLES: dict[Role, str] = {
    "period": r"""
        (?: (?: ref | reference | time | observation | obs | calendar | financial | fiscal | academic | school
              | tax | reporting | census | survey | data ) _ )?
        (?: periods? | years? | yr | date | time | quarter | qtr | month | week | day | fy )
        (?: _(?: ending | ended | end | commencing | beginning | name | label ) )?
        | year_(?:and_)?(?:month|quarter) | mmm_yy | yyyy(?:_mm|_qq)? | jahr | année | año
    """,
    "released": r"""published(?:_at|_on|_date)? | publication_date | release(?:d|_date) | vintage(?:_date)?
        | last_updated?(?:_date)? | updated | realtime_start""",
    "place": rf"""(?: (?:ref|reference|geographic(?:al)?|electoral|administrative|police_force) _ )? {_AREA}
        (?: _(?:or_|and_)?{_AREA} )* s? (?:_(?:name|label))?""",
    "title": r"""series(?:_name|_title)? | indicator(?:_name)? | measure | statistic(?:_label)? | variable
        | metric | structure_name | subject_descriptor""",
    "unit": r"units? | uom | unit_(?:of_)?measure(?:ment)?",
    "scale": r"scalar_factor | scale | unit_mult(?:iplier)? | multiplier | power_code",
    "flag": r"(?:obs_|observation_)?(?:flags?|status)(?:_v_?\d.*)? | flag_codes | data_markings?",
    "url": r"(?:source_)?(?:url|link)",
    "value": r"(?:obs_|observation_|data_)?values? | observations? | obs | figure | data | v4_\d",
    "ignored": r"""
        (?:.*_)? (?: id | notes? | footnotes? | comments? | remarks? | annotations | rank(?:ing)? ) | rank_.*
        | row | unnamed_\d+ | dguid | vector | coordinate | symbol
        | terminated | decimals | structure | dataflow | action | (?:time_)?freq(?:uency)?(?:_of_observation)?
        | time_format | conf(?:identiality)?_status.* | obs_conf | attr_\d+ | realtime_end | time_code
        | lat(?:itude)? | lon(?:gitude)? | post_?code | zip(?:_code)? | (?:tele)?phone
    """,
    "code": r"(?:.*_)? (?: code | cd | iso_?[23]?c? | fips | cdid ) | [a-z]+\d\dcd | (?:data_)?source | no",
}
_PATTERNS = {role: re.compile(pattern, re.VERBOSE) for role, pattern in _ROLES.items()}
_UNCERTAINTY = re.compile(
    r"""\b(?: confidence\ (?:interval|limit|bound|level)s? | (?:credible|uncertainty|prediction)\ interval
        | (?:standard|std\.?|sampling)\ (?:err(?:or)?s?|variability) | margins?\ of\ error | [pt][- ]?values?
        | coefficient\ of\ variation | (?:lower|upper)\ (?:\d\d%\ )?(?:bound|limit|c[il]|estimate)s?
        | sample\ size | unweighted\ (?:base|count|sample) | [lu]c[il] | (?-i:C\.?I) ) \b
    | ^(?: (?-i:SE|CV|RSE) | s\.e\. | moe | lower | upper | ± | \+/- ) (?:\ ?\(%\))? $""",
    re.IGNORECASE | re.VERBOSE,
)
_EVENT = re.compile(
    r"\b(?:birth|born|built|construction|immigration|arrival|cohort|founded|opened|established|elected)\b",
    re.I,
)
_PARTNER = re.compile(
    r"\b(?:exports?|imports?|partner|destination|origin|birth|citizenship|nationality)\b", re.I
)
CHANGE = re.compile(r"\b(?:change|difference|growth|increase|decrease)\b", re.IGNORECASE)
_YEARLY = re.compile(r"\b(?:annual|yearly|monthly|quarterly|previous|last|on|per|average)\b", re.IGNORECASE)
_FORECAST = re.compile(r"\b(?:forecasts?|project(?:ed|ions?)|scenario)\b", re.IGNORECASE)
_ALSO_MEASURED = re.compile(r"\b(?:estimates? and|and (?:forecast|project)|actual|outturn|historical)", re.I)
_DIMENSION = re.compile(
    r"""(?:sex|gender|age|age\ groups?|ethnicity|ethnic\ group|education|industry|occupation|sector|type
    |tenure) (?:\ \(\w+\))?""",
    re.IGNORECASE | re.VERBOSE,
)
_DIMENSION_WORD = re.compile(
    rf"""{_DIMENSION.pattern} | types | groups? | categor(?:y|ies) | status | class | size | band
    | level | source | characteristics | identity | arrangements? | reason | cause | quintile | decile
    | mode | kind | income | index""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBERED = re.compile(
    r"age(?:_group)? | sex | decile | quintile | grade | band | year_group | class", re.VERBOSE
)
ABBREVIATIONS = {"GDP", "GNI", "GNP", "GVA", "CPI", "CPIH", "RPI", "PPI", "HICP", "CO2"}
_CODE = re.compile(r"[A-Z][A-Z\d]*(?:[._-][A-Z\d]+)*|_[A-Z]")
_CODE_AND_NAME = re.compile(r"[A-Z\d_][\w.-]{0,24}: ?(?=\S)")
_CODES = {
    "T": "Total", "_T": "Total", "TOTAL": "Total", "_Z": "", "NSA": "Not seasonally adjusted",
    "SA": "Seasonally adjusted", "SCA": "Seasonally and calendar adjusted",
}  # fmt: skip
_CODES_UNDER = {
    "sex": {"M": "Males", "F": "Females"},
    "unit": {
        "PC": "%", "PT": "%", "PC_ACT": "% of the labour force", "PC_POP": "% of the population",
        "PC_GDP": "% of GDP", "THS": "thousands", "THS_PER": "thousand persons", "NR": "number",
        "PER": "persons", "PS": "persons", "MIO_EUR": "€ million", "CP_MEUR": "€ million, current prices",
        "THS_T": "thousand tonnes", "MIO_T": "million tonnes", "T": "tonnes", "YR": "years", "IX": "Index",
        "RCH_A": "% change on a year earlier", "RCH_M": "% change on the month before",
    },
    "scale": {"0": "", "3": "thousands", "6": "millions", "9": "billions", "12": "trillions", "units": ""},
}  # fmt: skip
_AGES = re.compile(r"Y(\d+)[-T](\d+)")


def role_named(header: str) -> Role | None:
    """By its name alone. SDMX may give a code and a name: "geo: Geopolitical entity"."""
    names = [name_words(part) for part in (header, *header.split(":", 1))]
    if header.strip() == "#" or is_uncertainty(header):
        return "ignored"
    return next((role for name in names for role, each in _PATTERNS.items() if each.fullmatch(name)), None)


def is_uncertainty(label: str) -> bool:
    """Whether its numbers say how sure the figures beside them are."""
    return bool(_UNCERTAINTY.search(label.replace("_", " ")))


def dates_an_event(heading: str) -> bool:
    """Whether the years under it describe the rows, as years of birth do, and do not date the figures."""
    return bool(_EVENT.search(heading.replace("_", " ")))


def names_a_partner(words: str) -> bool:
    """Whether the countries in such a table may be where things go or people come from."""
    return bool(_PARTNER.search(words))


def is_whole_change(label: str) -> bool:
    """Whether it is the change between a table's two periods, and not one for each year or month."""
    return bool(CHANGE.search(label)) and not _YEARLY.search(label)


def is_forecast(words: str) -> bool:
    return bool(_FORECAST.search(words)) and not _ALSO_MEASURED.search(words)


def is_dimension(label: str) -> bool:
    return bool(_DIMENSION.fullmatch(label)) or role_named(label) == "place"


def is_numbered(heading: str) -> bool:
    """Whether whole numbers under it name the rows, as ages and deciles do."""
    return bool(_NUMBERED.fullmatch(name_words(heading)))


def needs_its_heading(label: str) -> bool:
    return label.isdigit() or label.casefold() in ("yes", "no")


def is_a_count(heading: str) -> bool:
    """Whether numbers under it are figures, though words under it would not be labels."""
    return heading.casefold() in ("frequency", "no", "no.", "years", "units")


def is_the_figure(header: str) -> bool:
    """Whether it only tells a figure from the margins of error or the quarters beside it."""
    return header.casefold() in ("estimate", "annual", "year", "obs value", "observation value")


def is_of_sdmx(heading: str) -> bool:
    """Whether a table with this column has one column of figures, or a code for each label."""
    return heading.partition(":")[0] == "OBS_VALUE" or heading in ("SCALAR_FACTOR", "v4_0", "v4_1", "v4_2")


def names_a_dimension(words: str) -> bool:
    """Whether what follows "by" in a title is a breakdown, like "type of farm" and unlike "suicide"."""
    heads = [part.split()[-1] for part in re.sub(r" \([A-Z]+\)", "", words).split(" of ") if part.split()]
    return any(
        _DIMENSION_WORD.fullmatch(each) or role_named(each) in ("place", "period") for each in heads[:1]
    )


def is_code(text: str) -> bool:
    return bool(_CODE.fullmatch(text)) and text not in ABBREVIATIONS


def in_words(cell: str, heading: str) -> str:
    """A label of an SDMX file: "DE: Germany" without its code, or a usual code as words."""
    if (named := _CODE_AND_NAME.match(cell)) and named[0].isupper():
        return cell[named.end() :]
    if ages := _AGES.fullmatch(cell):
        return f"Aged {ages[1]} to {ages[2]}"
    return _CODES_UNDER.get(heading, {}).get(cell, _CODES.get(cell, cell))
