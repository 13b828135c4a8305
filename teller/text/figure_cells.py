"""The figure in a table's cell, with the flags and the signs that agencies write around it."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

Mark = Literal["provisional", "revised", "estimated", "unreliable", "break", "forecast"]

_PLAN = r"(?: budget(?:s|ed)? | plan(?:s|ned)? | targets? )"
_PLAN_ENDING = re.compile(rf"\b{_PLAN} [\])]? $", re.IGNORECASE | re.VERBOSE)
_PLAN_HEADER = re.compile(
    rf"""(?: (?:original|revised|approved|proposed|draft|final)\ )? {_PLAN} | budgeted\ .+
    | .* [\[(] {_PLAN} [\])]""",
    re.IGNORECASE | re.VERBOSE,
)
# A flag that stands earlier here matters more, and is kept when a figure has several.
_MARKS: dict[Mark, str] = {
    "forecast": rf"f | F | (?i: forecasts?(?:\ value)? | project(?:ed|ions?) | proj\.? | {_PLAN} )",
    "unreliable": r"u | U | E | (?i: low\ reliability | unreliable | use\ with\ caution )",
    "break": r"b | (?i: (?:time\ series\ )? break (?:\ in\ (?:time\ )?series)? )",
    "provisional": r"p | P | (?i: provisional(?:\ value)? | preliminary | prov\.? )",
    "estimated": r"e | (?i: estimated(?:\ value)? | est\.? )",
    "revised": r"r | R | (?i: revised )",
}
_MEANINGS = {mark: re.compile(pattern, re.VERBOSE) for mark, pattern in _MARKS.items()}
_FLAGGED = re.compile(
    r"(?P<rest>.*?)(?: ?[\[(](?P<bracketed>[A-Za-z ,.]{1,30})[\])]|(?<=\d) ?(?P<bare>[A-Za-z.]{1,12}))?[ *†]*"
)
_FIGURE = re.compile(
    r"""
    (?P<sign>[-−–+])? \ ? (?P<currency>[A-Z]{0,2}[$£€¥₹])? \ ? (?P<minus>[-−])?
    (?P<digits> \d{1,3} (?:[ '’]\d{3})+ (?:[.,]\d+)? | [.,]?\d (?:[\d.,]*\d)? ) (?P<power>[eE][-+]?\d{1,3})?
    \ ? (?P<scale> (?:thousand|million|billion|trillion|bn|tn|[km]) \b )?
    \ ? (?P<after> % | per\ ?cent | pp\b | [€$£] )?
    (?: \ ? (?: \( [-−\d.,%\ ]+? (?:[-–,;]|to) [-−\d.,%\ ]+ \) | \(? ± \ ? [\d.,%]+ \)? ) )?
    (?: \ ? (?: (?P<flags>[a-fnpr-uzA-FPRU]{1,3}) | [\[(] (?P<note>[A-Za-z][\w ,.]{0,30}) [\])] ) )? [ *†‡]*
    """,
    re.VERBOSE,
)
_POINT = re.compile(r"\d*\.\d+|\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SWAPPED = str.maketrans(".,", ",.")
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_POWERS = {"k": 3, "th": 3, "m": 6, "mi": 6, "bn": 9, "bi": 9, "tn": 12, "tr": 12}
_NO_FIGURE = re.compile(
    r": ?[a-z@]{0,4}|\W{0,3}|[A-Za-z]|\[\w{1,3}\]|\([a-z]{1,2}\)|n[./]?a\.?|nil|none", re.I
)


class Figure(NamedTuple):
    value: float
    """With a point for the decimal mark, if either could be."""
    decimal: str
    """The decimal mark that it shows the table to use, or "?." and "?," for 1.234 and 1,234, or ""."""
    flag: Mark | None = None
    unit: str = ""
    is_scaled: bool = False
    """It has its own "m" or "bn", which `value` includes."""


def figure_in(cell: str) -> Figure | None:
    """None for words, and for what is not one figure, such as "<5" or "10-15"."""
    found = _FIGURE.fullmatch(cell) if len(cell) < 80 else None
    if not found or (found["scale"] == "m" and not (found["currency"] or found["after"])):
        return None
    digits, decimal = re.sub("[ '’]", "", found["digits"]), ""
    if _EITHER.fullmatch(digits):
        decimal = "?" + digits[-4]
    elif _POINT.fullmatch(digits):
        decimal = "."
    elif _POINT.fullmatch(swapped := digits.translate(_SWAPPED)):
        digits, decimal = swapped, ","
    elif not digits.isdigit():
        return None
    power = int((found["power"] or "e0")[1:]) + _POWERS.get((found["scale"] or "")[:2], 0)
    sign = "-" if found["minus"] or found["sign"] not in (None, "+") else ""
    if abs(value := float(f"{sign}{digits.replace(',', '')}e{power}")) == float("inf"):
        return None
    after = "%" if (found["after"] or "").startswith("per") else found["after"]
    unit = found["currency"] or {"pp": "percentage points"}.get(after, after) or ""
    return Figure(value, decimal, flag_of(found["flags"] or found["note"] or ""), unit, bool(found["scale"]))


def narrowed(cell: str) -> str:
    """Full-width digits and signs as plain ones. Unicode's own folding would make 121 of 12¹."""
    return cell if cell.isascii() else cell.translate(_NARROW)


def is_no_figure(cell: str) -> bool:
    """Whether it stands for a figure that is not given, as ":" with a flag and "F" do."""
    return bool(_NO_FIGURE.fullmatch(cell))


@lru_cache(maxsize=1024)
def flag_of(text: str) -> Mark | None:
    """From a word, or from letters such as Eurostat's "bep"."""
    parts = [text, *text.split(", "), *(text if len(text) <= 3 and text.islower() else "")]
    return next((mark for mark, pattern in _MEANINGS.items() if any(map(pattern.fullmatch, parts))), None)


def heads_a_plan(header: str) -> bool:
    """Whether the figures under it are intended and not measured. "Budget deficit" is measured."""
    return bool(_PLAN_HEADER.fullmatch(header))


def ends_with_a_plan(text: str) -> bool:
    return bool(_PLAN_ENDING.search(text))


def status_flag(code: str) -> Mark | None:
    """SDMX's capital E is an estimate, though beside a figure it is Statistics Canada's warning."""
    code = code.partition(":")[0]
    return flag_of(code.lower() if len(code) <= 3 else code)


def without_flag(cell: str) -> tuple[str, Mark | None]:
    """For a period or a header: "2024 [p]", "2024f", "2030 (projected)"."""
    found = _FLAGGED.fullmatch(cell) if len(cell) < 200 else None
    if not found:
        return cell, None
    written = found["bracketed"] or found["bare"] or ""
    is_word = len(written) > 1 and found["bare"]
    flag = (
        next((m for m, p in _MEANINGS.items() if p.fullmatch(written)), None) if is_word else flag_of(written)
    )
    if written == "E":
        flag = "estimated"
    return (found["rest"], flag) if flag or not written else (cell, None)
