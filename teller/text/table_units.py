"""The unit and the scale that a table's title, header or label states: "(£m)", "'000 kg", ": %"."""

import re
from functools import lru_cache

_LONGEST = 120
_MONEY = r"(?:[A-Z]{0,3}[$£€¥₹]|USD|GBP|EUR|CAD)"
_SPELLINGS = [
    (re.compile(pattern, re.VERBOSE), written)
    for pattern, written in (
        (
            r"(?i: ^(?:(?:all\ )?(?:figures|values|data)\ )? (?:are\ )? (?:shown\ |expressed\ )? in\ )",
            "",
        ),
        (r"(?<![\d.,]) (?: ['’‘,]? 000,000 | x\ ?1,?000,?000 ) (?:['’]?s)? (?![\d,])", " million "),
        (r"(?<![\d.,]) (?: ['’‘,]? 000 | (?:x\ ?|^)1[,\ ]?000 ) (?:['’]?s)? (?![\d,])", " thousand "),
        (
            r"(?: (?<=[$£€¥₹]) | (?<=USD|GBP|EUR) | ^(?=\w\w) ) \ ? (?:[mM]n?|mln|[Mm]io\.?) (?![^\ ,])",
            " million ",
        ),
        (r"(?: (?<=[$£€¥₹])\ ?[bB] | \b[bB]l?n ) \b", " billion "),
        (r"(?<=[$£€¥₹]) \ ?[kK] \b", " thousand "),
        (r"\b tn \b", " trillion "),
        (r"(?i: \b (?: per\ ?cent(?:age)?s? | pct ) \b (?!\ points?) )", "%"),
    )
]
_SCALE = re.compile(r"\b(?:thousand|[mb]illion|trillion)s?\b", re.IGNORECASE)
_PER_SCALE = re.compile(r"\bper (?:\w+ )?(?:thousand|million)", re.IGNORECASE)
_WORDS = rf"""
    % | {_MONEY} | {_SCALE.pattern}
    | (?i: percentage\ points? | numbers? | counts? | persons | people | units | index | kg | kcal | m[²³]
      | (?:(?:us|canadian|australian|current|constant|chained)\ )* (?:dollars?|pounds?|euros?|yen|pence)
      | sterling | (?:metric\ |kilo|mega|giga)? (?:tonnes?|tons) | (?:kilo|milli|micro)?grams | kilocalories
      | (?:square\ |cubic\ )? (?:(?:kilo|centi|milli)?met(?:re|er)s|km[²2]?|miles|feet) | hectares | acres
      | (?:milli)?lit(?:re|er)s | barrels | bushels | [kMGT]Wh | [MG]W | years | months | weeks | days | hours
      | minutes | °[CF] )
"""
_WHOLE = re.compile(
    rf"""(?:{_WORDS}) (?: ,?\ (?:of\ )? (?:{_WORDS}|CAN|US) )* (?: ,?\ per\ [\w,\ ]+ )?
    | (?i: (?:rates?\ )? per\ (?:\d[\d,\ ]*|thousand|million)[a-z\ ]* )
    | (?i: index\b[,:\ (]* )? (?:\w+\ )? (?:\d{{4}}(?:[-/]\d+)? | base\ year) \ ?=\ ?100\)?""",
    re.VERBOSE,
)
_SIGNAL = re.compile(rf"%|{_MONEY}|{_SCALE.pattern}|\bper\b|= ?100\b|\bLCU\b", re.IGNORECASE)
_THRESHOLD = re.compile(r"[$£€¥₹] ?\d|\d ?%|\d (?:thousand|[mb]illion)|^(?:ex|in)cluding\b", re.IGNORECASE)
_BRACKETED = re.compile(r"\s*[(\[]([^()\[\]]+)[)\]]")
_BREAK = re.compile(r"[,:;] | [-–] | (?=in )| (?=[£$€%]|['’]000|\d{4} ?= ?100|per \d)")
_SHARE = re.compile(r"^(?:average |annual )?(?:%|per ?cent(?:age)?\b(?! points))|\s%(?:\s|$)", re.IGNORECASE)
_COUNT = re.compile(r"(?:numbers?|counts?|units)", re.IGNORECASE)
_RELATIVE = re.compile(r"\b(?:rates?|ratios?|shares?|proportions?|index|per)\b", re.I)
_AVERAGE = re.compile(r"\b(?:average|mean|median)\b", re.IGNORECASE)
_LOOSE_SCALE = re.compile(
    r"""(?:\bin\ )? (?<!\d\ )(?<!per\ )(?<!of\ )(?<![\w,.'’])
        (?P<unit> [$£€]\ ?(?:[mb]illions?|thousands?|bn|m|['’]?000s?) | ['’]000s? | 000s
          | (?:thousands|[mb]illions)(?:\ of\ (?:[A-Z]{2}\ )?(?:dollars|pounds|euros|tonnes))? )
        \b (?:\ of\b)?""",
    re.IGNORECASE | re.VERBOSE,
)
_FIGURES_ARE_IN = re.compile(
    r"""\b(?:figures|numbers|values|data|amounts)\ (?:are\ )?(?:\w+ed\ |shown\ |given\ )?in
        \ (?P<unit>.+?) (?=\ (?:unless|except|and)\b | [,.;(] | $)""",
    re.IGNORECASE | re.VERBOSE,
)
_UNIT_NOTE = re.compile(r"(?:units?(?: of measure\w*)?|scale) ?[:=] ?(.+)", re.IGNORECASE)


def spelt_out(unit: str) -> str:
    """ "£m" is "£ million", "'000" is "thousands" and "per cent" is "%"."""
    for pattern, written in _SPELLINGS:
        unit = pattern.sub(written, unit)
    unit = " ".join(unit.split()).replace(" ,", ",")
    return f"{unit.lower().removesuffix('s')}s" if _SCALE.fullmatch(unit) else unit


def unit_named(text: str) -> str | None:
    """If all of the text is a unit."""
    if len(text) > _LONGEST or text in ("m", "M"):
        return None
    unit = spelt_out(text[1:-1] if text[:1] + text[-1:] in ("()", "[]") else text)
    return ("number" if _COUNT.fullmatch(unit) else unit) if _WHOLE.fullmatch(unit) else None


@lru_cache(maxsize=65_536)
def without_unit(text: str) -> tuple[str, str | None]:
    """A label or a title, and the unit that it holds. "% of farms" keeps its words."""
    if unit := unit_named(text):
        return "", unit
    for found in _BRACKETED.finditer(text):
        unit = unit_named(found[1]) or spelt_out(found[1])
        if unit_named(unit) or (_SIGNAL.search(unit) and not _THRESHOLD.search(unit)):
            rest, other = without_unit((text[: found.start()] + text[found.end() :]).strip())
            return rest, joined(unit, other) if other and other != "%" else unit
    return _apart(text) or _loose_scale(text) or (text, "%" if _is_a_share(text) else None)


def _apart(text: str) -> tuple[str, str] | None:
    """A unit that is set off by a mark or by "in", or that ends the text and opens with a sign."""
    breaks = list(_BREAK.finditer(text[: 4 * _LONGEST]))
    ends = [each.start() for each in breaks if each[0] != " "]
    for found in breaks:
        if found[0] == " " and text[found.start() - 1].isdigit():
            continue
        for end in (len(text), *[each for each in ends if each > found.start()][:2]):
            unit = unit_named(text[found.end() : end])
            if unit and unit.casefold() not in ("people", "persons", "index"):
                return text[: found.start()].rstrip(",") + text[end:], unit
    opening = unit_named(text[: ends[0]]) if ends else None
    return (text[ends[0] :].lstrip(",:;-– "), opening) if opening and _SIGNAL.search(opening) else None


def _loose_scale(text: str) -> tuple[str, str] | None:
    """A scale that was missed would make every figure wrong, so it is taken wherever it stands."""
    found = _LOOSE_SCALE.search(text)
    rest = " ".join((text[: found.start()] + " " + text[found.end() :]).split()) if found else ""
    return (rest.replace(" ,", ",").strip(", "), spelt_out(found["unit"])) if found else None


def _is_a_share(text: str) -> bool:
    return bool(_SHARE.search(text)) and not re.search(r"\d ?%", text)


def unit_in_note(line: str) -> str | None:
    """From a line such as "Units: thousands" or "All figures are in £ million unless stated."."""
    line = re.sub(r"^notes?: ", "", line, flags=re.IGNORECASE).rstrip(".")
    if (stated := _UNIT_NOTE.fullmatch(line)) and len(line) < _LONGEST:
        return spelt_out(stated[1])
    told = _FIGURES_ARE_IN.search(line)
    return unit_named(line) or (told and unit_named(told["unit"])) or None


def has_scale(unit: str) -> bool:
    return bool(_SCALE.search(_PER_SCALE.sub("", unit)))


def without_scale(unit: str) -> str:
    return re.sub(r"^of ", "", " ".join(_SCALE.sub("", unit).split()))


def joined(unit: str | None, wider: str | None) -> str | None:
    """A figure's own unit, with what the wider one, of its column or its title, adds to it."""
    if not unit or not wider or wider == "number":
        return unit or wider
    if unit.casefold() == "index" and "=" in wider:
        return wider if wider.casefold().startswith("index") else f"Index, {wider}"
    if "%" in unit or " per " in f" {unit}" or "=" in unit:
        return wider if unit == "%" and "%" in wider else unit
    if unit == "number":
        return wider if _SCALE.fullmatch(wider) else unit
    if _SCALE.fullmatch(wider) and not has_scale(unit):
        return f"{unit}, {wider}"
    if _SCALE.fullmatch(unit) and not has_scale(wider) and "%" not in wider:
        return f"{wider}, {unit}"
    return wider if unit in wider.split() else unit


def shares_unit(label: str, title: str, unit: str) -> bool:
    """Whether a label with no unit has its title's. A rate beside counts in thousands has not."""
    is_apart = _RELATIVE.search(label) or (_AVERAGE.search(label) and _SCALE.fullmatch(unit))
    return unit == "%" or not is_apart or bool(_RELATIVE.search(title) or _AVERAGE.search(title))
