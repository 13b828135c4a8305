"""The words that loosen a figure or make it a bound: "about 40", "no more than 40", "40 or more"."""

import re
from typing import Literal

Hedge = Literal["about", "nearly", "just over", "over", "at least", "under", "at most"]

_BEFORE: dict[Hedge, str] = {
    "about": """about, around, roughly, approximately, approx., some, an estimated, estimated, close to,
        circa, near, ~, ≈""",
    "nearly": "nearly, almost, just under, just below, just short of, just shy of, slightly under, not quite",
    "just over": """just over, just above, just more than, slightly over, slightly more than, a little over,
        a little more than, little more than""",
    "over": """more than, over, above, greater than, higher than, older than, longer than, in excess of,
        well over, exceeding, exceeds, exceeded, exceed, surpassed, surpasses, topped, tops, topping,
        surpassing, north of, >""",
    "at least": "at least, a minimum of, upwards of, upward of, ≥, >=",
    "under": """less than, fewer than, under, below, lower than, younger than, well under, well below,
        south of, shy of, short of, well short of, far short of, failed to reach, fails to reach, <""",
    "at most": "at most, up to, a maximum of, as many as, as much as, as high as, ≤, <=",
}
_HEDGES = {" ".join(each.split()): hedge for hedge, listed in _BEFORE.items() for each in listed.split(",")}
_DENIED: dict[Hedge, Hedge] = {"over": "at most", "under": "at least"}
_ANY_HEDGE = "|".join(
    re.escape(each).replace(r"\ ", r"\s") for each in sorted(_HEDGES, key=len, reverse=True)
)
_HEDGE_BEFORE = re.compile(
    rf"""(?P<denied>\b(?:no|not|never|cannot|[a-z]{{2,6}}n['’]t)\s(?:(?:be|go|to)\s)?)?
        (?:\b|(?=\W))(?P<falling>f[ae]ll(?:s|en|ing)?\s(?=(?:(?:just|well|far)\s)?sh))?
        (?P<hedge>{_ANY_HEDGE})\s?\Z""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
# In "went up to 40" and "took over 40 shops" the words belong to the verb. "Miles north of" is a place.
_PHRASAL = re.compile(
    r"""\b(?:(?:went|gone|goes|go|going|edged|ticked|crept|shot|moved|pushed|back)\sup\sto
        |(?:took|takes?|taken|handed|hands|presided|ran)\sover
        |(?:miles?|km|kilomet(?:re|er)s?|met(?:re|er)s?|just|the)\s(?:nor|sou)th\sof)\s\Z""",
    re.VERBOSE | re.IGNORECASE,
)
_PLUS = re.compile(r"(?P<more>\+(?![0-9])|-plus\b)|(?P<about>-odd\b|\sor\sso\b)", re.IGNORECASE)
_HEDGE_AFTER = re.compile(
    r"""(?P<more>\+(?![0-9])|\s(?:or\s(?:more|higher|above|over|older)|and\s(?:over|above|older))\b)
        (?!\s(?:than\b|[0-9$£€]))
      | (?P<less>\s(?:or\s(?:less|fewer|lower|below|under|younger)|and\s(?:under|below|younger))\b)
        (?!\s(?:than\b|[0-9$£€]))
      | (?P<about>\sor\sso\b)""",
    re.VERBOSE | re.IGNORECASE,
)
_DENIAL_BEFORE = re.compile(
    r"(?:\b(?:no|not|never)|n['’]t)\s(?:(?!and|but)[a-z]{1,14}\s){1,3}\Z", re.IGNORECASE
)
_SHORTFALL = re.compile(r"(?<!just\s)\b(?:short|shy)\sof|to\sreach", re.IGNORECASE)
_BELOW_ZERO = re.compile(r"\sbelow\s(?:zero|(?P<freezing>freezing))\b", re.IGNORECASE)
_AFTER: dict[str | None, Hedge] = {"more": "at least", "less": "at most", "about": "about"}


def hedge_before(text: str, position: int, floor: int) -> tuple[Hedge, int] | None:
    """The hedge that ends at `position` and begins no earlier than `floor`, and where it begins."""
    window = max(floor, position - 32)
    found = _HEDGE_BEFORE.search(text, window, position)
    if not found or _PHRASAL.search(text, window, position):
        return None
    hedge = _HEDGES[" ".join(found["hedge"].lower().split())]
    if found["denied"] and hedge in _DENIED:
        return _DENIED[hedge], found.start()
    if floor and found.start() - floor < 12 and found["hedge"].lower() in ("short of", "shy of"):
        return None  # in "three votes short of 326" the figure is the target
    return hedge, found.start("falling" if found["falling"] else "hedge")


def is_shortfall(wording: str) -> bool:
    """Whether a figure's wording says that it was not reached, as "fell short of 300" does."""
    return bool(_SHORTFALL.search(wording))


def past_below_zero(text: str, position: int, kind: str) -> int | None:
    """Where the words end that put a temperature below zero, if they begin at `position`."""
    found = _BELOW_ZERO.match(text, position) if kind in ("degrees", "celsius", "fahrenheit") else None
    return found.end() if found and not (found["freezing"] and kind == "fahrenheit") else None


def follows_a_denial(text: str, position: int) -> bool:
    return bool(_DENIAL_BEFORE.search(text, max(0, position - 50), position))


def hedge_after(text: str, position: int, before_unit: bool = False) -> tuple[Hedge, int] | None:
    """The hedge that begins at `position`, and where it ends. Only a few can come before a unit."""
    found = (_PLUS if before_unit else _HEDGE_AFTER).match(text, position)
    return (_AFTER[found.lastgroup], found.end()) if found else None
