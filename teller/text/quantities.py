"""The amounts in a text, with sign, unit and hedge. Dates, and names such as Route 40, are left out."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from teller.text.counted import is_often_counted, noun_after
from teller.text.designations import is_designation, is_fraction, is_pronoun, is_vote
from teller.text.hedges import Hedge, hedge_after, hedge_before, past_below_zero
from teller.text.movements import CHANGES
from teller.text.numerals import Numeral, numerals_in
from teller.text.periods import periods_in
from teller.text.units import (
    AGE,
    MAGNITUDE,
    PERCENT,
    Unit,
    currency_before,
    nation_after,
    rate_after,
    same_kind,
    unit_after,
)
from teller.text.vocabulary import word_before

# A hyphen or an en dash is a minus sign only when it touches the number and nothing before it.
_MINUS = re.compile(
    r"""(?:(?<![^\s(\[=:,;~≈<>"“])(?<![0-9%]\s)[-–‐‑‒] | (?<![0-9%])[−﹣－]\s?
        | (?<!or\s)(?<!plus[\s/-])\b(?i:minus|negative)[\s-])\Z""",
    re.VERBOSE,
)
_AGE_BEFORE = re.compile(r"\b(?:aged?|ages|age\sof|(?:die[sd]|dead)\sat)\s\Z", re.IGNORECASE)
_WAS_BEFORE = re.compile(r"\b(?:s?he|who)\s(?:was|is)\s\Z", re.IGNORECASE)
_NAME_BEFORE = re.compile(r"\b(?:[A-Z][a-z]+|(?:wo)?man|boy|girl|driver|victim|suspect)s?\s?,\s\Z")
_MAGNITUDE_BEFORE = re.compile(r"\bmagnitude(?:\sof)?[\s-]\Z", re.IGNORECASE)
_QUAKE_AFTER = re.compile(r"\s(?:(?:earth)?quake|tremor|aftershock)\b", re.IGNORECASE)
_AND_A_HALF = re.compile(r"(?<=[a-z])\sand\sa\shalf\b(?![\s-](?:an?|of|[a-z]{1,3}illion)\b|-)")
_OUT_OF = re.compile(r"[\s-](?:in|out[\s-]of)[\s-](?:every\s)?|\sof\severy\s", re.IGNORECASE)
_DASH = re.compile(r"\s?[-–—‐‑‒]\s?")
_TO = re.compile(r"-?\s?(?:to|or)[\s-]|\sup\sto\s", re.IGNORECASE)
_AND = re.compile(r"-?,?\s(?:and|or)\s|-?,\s", re.IGNORECASE)
_AGAINST = re.compile(
    r""",?\s(?:(?:up|down)\s)?(?:from|to|compared\s(?:with|to)|versus|vs\.?|against|including
        |(?:out\s)?of(?:\sthe|\sits|\stheir)?)\s""",
    re.VERBOSE | re.IGNORECASE,
)
_LEAD = re.compile(
    r"\b(?:(?P<range>between|(?:rang|var)\w{1,5}\sfrom|anywhere\sfrom)|(?P<change>from|by))\s\Z",
    re.IGNORECASE,
)

Link = Literal["range", "change", "list", "score"]


@dataclass(frozen=True)
class Quantity:
    start: int
    end: int
    """The span of the amount with its hedge, sign and unit."""
    numeral: Numeral
    value: Decimal
    unit: Unit | None = None
    hedge: Hedge | None = None
    noun: str = ""
    """What is counted, as written, where there is no unit."""
    per: str = ""
    link: Link | None = None
    """How it is joined to the quantity before it."""
    is_share: bool = False
    """A part of a whole, such as "a third" or "one in four". Its value is a percentage."""


@lru_cache(maxsize=256)
def quantities_in(text: str) -> tuple[Quantity, ...]:
    dated = {at for period in periods_in(text) for at in range(period.start, period.end)}
    found: list[Quantity] = []
    for numeral in numerals_in(text):
        last = found[-1] if found else None
        if numeral.start in dated or (last and numeral.start < last.end):
            continue
        if quantity := _quantity(text, numeral, last):
            found[-1:] = _joined(text, last, quantity) if last else [quantity]
    # What a list names once, at its end, holds for all of it: "91, 93 and 95%".
    for at in range(len(found) - 1, 0, -1):
        if found[at].link in ("range", "change", "list"):
            found[at - 1] = _completed(found[at - 1], found[at])
    return tuple(found)


def _quantity(text: str, numeral: Numeral, last: Quantity | None) -> Quantity | None:
    floor = last.end if last else 0
    start, end, value = numeral.start, numeral.end, numeral.value
    inner_minus = numeral.form == "digits" and start > 0 and text[start - 1] in "-−–" and start - 1 >= floor
    money = currency_before(text, start - inner_minus)
    unit = None
    if money and money[1] >= floor:
        unit, start = money
        value = -value if inner_minus else value
        unit, end = (unit.kind == "$" and nation_after(text, end)) or (unit, end)
    if (minus := _MINUS.search(text, max(floor, start - 9), start)) and numeral.form != "vague":
        start, value = minus.start(), -value
    bound, end = hedge_after(text, end, before_unit=True) or (None, end)
    of = re.match(r"\sof(?:\san?)?(?=\s)|\san?(?=\s)", text[end : end + 7])
    is_part = of and numeral.form in ("vague", "fraction")
    if measure := unit_after(text, end + of.end() if of and is_part else end):
        if not unit:
            unit, end = measure
        elif measure[0].is_money and measure[0].size == 1 and text[measure[1] - 1].isalpha():
            unit, end = measure[0] if unit.kind == "$" else unit, measure[1]
    if unit and (half := _AND_A_HALF.match(text, end)):
        value, end = value + Decimal("0.5") * numeral.scale, half.end()
    if unit and (below := past_below_zero(text, end, unit.kind)):
        value, end = -abs(value), below
    is_share = numeral.form == "fraction" and not unit
    if is_share and not is_fraction(text, numeral):
        return None
    if is_share:
        unit, value = PERCENT, 100 * value
    if text[end : end + 1].isalnum() and text[end - 1] != "%":
        return None
    follows_amount = last is not None and bool(_DASH.fullmatch(text, last.end, start))
    if not unit and _is_magnitude(text, numeral):
        unit = MAGNITUDE
    if is_designation(text, numeral, start, has_unit=bool(unit), follows_amount=follows_amount):
        return None
    hedge, start = hedge_before(text, start, floor) or (bound, start)
    if not unit and is_pronoun(text, numeral) and not hedge:
        return None
    if not unit and _is_age(text, numeral, start):
        unit = AGE
    noun, past_noun = (not unit and noun_after(text, end, value == 1)) or ("", end)
    per, past_rate = rate_after(text, past_noun) or ("", end)
    if not hedge:
        hedge, end = hedge_after(text, end) or (None, end)
    end = past_rate if per and not noun else end
    return Quantity(start, end, numeral, value, unit, hedge, noun, per, is_share=is_share)


def _is_age(text: str, numeral: Numeral, start: int) -> bool:
    """ "Aged 40", or "Ann Lee, 40, said"."""
    if not numeral.value < 120 or numeral.value % 1:
        return False
    return bool(
        _AGE_BEFORE.search(text, max(0, start - 9), start)
        or (
            _WAS_BEFORE.search(text, max(0, start - 9), start) and text[numeral.end : numeral.end + 1] in ".,"
        )
        or (
            numeral.form == "digits"
            and re.match(r"\s?,\s[a-z]", text[numeral.end : numeral.end + 4])
            and _NAME_BEFORE.search(text, max(0, start - 24), start)
        )
    )


def _is_magnitude(text: str, numeral: Numeral) -> bool:
    """ "A magnitude of 7", or "a 7.1 quake"."""
    is_named = _MAGNITUDE_BEFORE.search(text, max(0, numeral.start - 14), numeral.start)
    return bool(is_named or (numeral.face % 1 and _QUAKE_AFTER.match(text, numeral.end)))


def _joined(text: str, one: Quantity, other: Quantity) -> list[Quantity]:
    """Two neighbouring quantities, after the words between them have been read."""
    if other.start - one.end > 40:
        return [one, other]
    gap = text[one.end : other.start]
    if _OUT_OF.fullmatch(gap) and _is_ratio(one, other, gap):
        share = 100 * one.value / other.value
        return [replace(one, end=other.end, value=share, unit=PERCENT, noun=other.noun, is_share=True)]
    if one.unit and other.unit and not same_kind(one.unit.kind, other.unit.kind):
        return [one, other]
    if one.unit and other.unit and _is_remainder(one, other, gap):
        rest = other.value * Decimal(f"{other.unit.size / one.unit.size:.4g}")
        return [replace(one, end=other.end, value=one.value + rest, numeral=_to_two_places(one.numeral))]
    link = _link(text, one, other, gap)
    after_noun = gap.partition(one.noun)[2] if one.noun else gap
    if link or (_AGAINST.fullmatch(after_noun) and not (one.unit and re.match(",? (?:to|of|out)", gap))):
        if link != "score" and not (other.unit or other.noun or one.is_share):
            other = replace(other, unit=one.unit, noun=one.noun, per=one.per)
        elif not link and not (one.unit or one.noun or other.is_share) and "of" in gap:
            one = replace(one, unit=other.unit, noun=other.noun)
    return [one, replace(other, link=link)]


def _is_remainder(whole: Quantity, rest: Quantity, gap: str) -> bool:
    """Whether the two are one amount, as in "2 hours and 30 minutes"."""
    if not (whole.unit and rest.unit) or whole.link or whole.unit.kind not in ("time", "length", "mass"):
        return False
    is_less = 0 < float(rest.value) * rest.unit.size < whole.unit.size and whole.value % 1 == 0
    return is_less and gap in (" ", " and ") and not rest.hedge and rest.numeral.face % 1 == 0


def _to_two_places(numeral: Numeral) -> Numeral:
    return replace(numeral, face=numeral.face + Decimal("0.00"))


def _is_ratio(part: Quantity, whole: Quantity, gap: str) -> bool:
    """ "One in four", but not "killed 5 in 10 days", nor "12 out of 48 cases", which are counts."""
    if part.unit or whole.unit or part.value % 1 or not 0 < part.value < whole.value:
        return False
    is_round = whole.value <= 10 or whole.value.normalize().as_tuple().digits in ((1,), (2,), (5,))
    return "every" in gap or part.value == 1 or (is_round and (part.value < 10 or "out" in gap))


def _link(text: str, one: Quantity, other: Quantity, gap: str) -> Link | None:
    lead = _LEAD.search(text, max(0, one.start - 20), one.start)
    is_rising = _completed(one, other).value < other.value or (
        one.unit and other.unit and one.unit != other.unit
    )
    if _DASH.fullmatch(gap):
        is_bare = not (
            one.unit
            or other.unit
            or is_often_counted(other.noun)
            or (other.noun.islower() and other.noun.endswith("s"))
        )
        is_whole = all(each.value % 1 == 0 and 0 <= each.value < 500 for each in (one, other))
        if (
            is_whole
            and not (one.unit or other.unit or one.hedge)
            and (not is_rising or (is_bare and (other.value < 10 or is_vote(text, one.start, other.end))))
        ):
            return "score"
        return "range" if is_rising else None
    if _TO.fullmatch(gap):
        if lead and lead["change"] and "or" not in gap:
            # "By $4m to $40m" is a change and a level, but "by 4 to 5%" is a range.
            if lead["change"].lower() == "from":
                return "change"
            return "range" if is_rising and not one.unit and other.unit else None
        if (
            "or" in gap
            and (one.unit or other.value > one.value * 2 + 1)
            and one.numeral.scale == other.numeral.scale
        ):
            return "list" if not one.unit else None
        # "Rose 2% to 3,005" is a change and a level too.
        is_change = one.unit and not other.unit and one.numeral.end < one.end
        if not (one.unit or other.unit) and word_before(text, one.start).lower() in CHANGES:
            is_change = other.value > 3 * _completed(one, other).value  # "jumped 51,000 to 419,000"
        return "range" if is_rising and not (other.hedge or is_change) else None
    if _AND.fullmatch(gap):
        if lead and lead["range"] and "and" in gap:
            return "range"
        is_alike = one.numeral.form == other.numeral.form and not (one.unit and not other.unit and other.noun)
        return "list" if is_alike and _could_be_listed(text, one, other) else None
    return None


def _could_be_listed(text: str, one: Quantity, other: Quantity) -> bool:
    """ "Killed 40 and 14 homes burned" is no list, and neither is "killed 40, 5% of the town"."""
    if one.unit or text[one.end] == "-":
        return bool(other.unit or text[one.end] == "-")
    is_near = one.numeral.face <= 3 * other.numeral.face and other.numeral.face <= 3 * one.numeral.face
    return (
        is_near
        and bool(other.unit or not other.noun)
        and not (other.unit and other.start < other.numeral.start)
    )


def _completed(one: Quantity, other: Quantity) -> Quantity:
    """The first of a pair, with the scale and unit that only the second names: "£30 to £40 million"."""
    shares_scale = one.numeral.scale == 1 and one.numeral.form != "fraction" and not one.is_share
    first, second = one.numeral.face, other.numeral.face
    # "From 900 to 1.2 million" and "$200,000 to $414 million" begin where they say.
    if shares_scale and other.numeral.scale > 1 and first < 1000 and first <= 5 * second:
        numeral = replace(one.numeral, scale=other.numeral.scale)
        one = replace(one, numeral=numeral, value=one.value * other.numeral.scale)
    if one.unit or one.noun or other.is_share:
        return replace(one, per=one.per or other.per)
    return replace(one, unit=other.unit, noun=other.noun, per=other.per)
