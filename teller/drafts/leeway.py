"""The values that a written figure allows, after its rounding and its hedge, and sums over them."""

import math
from dataclasses import dataclass

from teller.text.sums.outline import Amount

# As shares of the figure. Trailing zeros may stand for other digits, but only so far.
_MOST_ROUNDING, _MOST_ROUNDING_TO_ZEROS = 0.1, 0.03
_ABOUT, _NEARLY, _A_FRACTION, _A_MULTIPLE = 0.1, 0.15, 0.14, 0.12
# In percentage points: "two-thirds" is not said of 75%.
_MOST_FOR_A_FRACTION = 5
_UNBOUNDED = 1000
_TINY = 1e-9


@dataclass(frozen=True)
class Leeway:
    low: float
    high: float

    def __add__(self, other: "Leeway") -> "Leeway":
        return Leeway(self.low + other.low, self.high + other.high)

    def __sub__(self, other: "Leeway") -> "Leeway":
        return Leeway(self.low - other.high, self.high - other.low)

    def __mul__(self, other: "Leeway") -> "Leeway":
        ends = [one * two for one in (self.low, self.high) for two in (other.low, other.high)]
        return Leeway(min(ends), max(ends))

    def __truediv__(self, positive: "Leeway") -> "Leeway":
        return self * Leeway(1 / max(positive.high, _TINY), 1 / max(positive.low, _TINY))

    def __abs__(self) -> "Leeway":
        return Leeway(max(0, self.low, -self.high), max(self.high, -self.low))

    def meets(self, other: "Leeway") -> bool:
        margin = _TINY * max(abs(self.low), abs(other.low))
        return self.low <= other.high + margin and other.low <= self.high + margin


def exactly(value: float) -> Leeway:
    return Leeway(value, value)


ONE, HUNDRED = exactly(1), exactly(100)


def leeway(amount: Amount, most_to_zeros: float = _MOST_ROUNDING_TO_ZEROS) -> Leeway:
    """In the base unit of its kind, so that pence and pounds, or miles and metres, can be compared."""
    value, rounding = amount.value, _rounding(amount, most_to_zeros)
    about, nearly = (max(rounding, share * abs(value)) for share in (_ABOUT, _NEARLY))
    if amount.is_fraction or amount.kind == "times":
        about = nearly = 1.6 * rounding
        rounding = rounding / 8 if amount.hedge else rounding
    below, above = {
        None: (rounding, rounding),
        "about": (about, about),
        "nearly": (nearly, rounding),
        "just over": (rounding, nearly),
        "over": (rounding, _UNBOUNDED * abs(value)),
        "at least": (rounding, _UNBOUNDED * abs(value)),
        "under": (abs(value), rounding),
        "at most": (abs(value), rounding),
    }[amount.hedge]
    return Leeway(value - below, value + above) * exactly(amount.size)


def as_result(amount: Amount) -> Leeway:
    """A percentage may have been cut short and not rounded, as 12% from 12.8%."""
    allowed = leeway(amount)
    if amount.kind != "%" or amount.is_fraction:
        return allowed
    return Leeway(allowed.low, max(allowed.high, amount.value + 0.9 * amount.step))


def is_a_slip(stated: float, right: float, widest: float) -> bool:
    """Whether a result is near enough to the right one, or is the right one with its point misplaced."""
    if stated <= 0 or right <= 0:
        return False
    places = abs(math.log10(stated / right))
    return places <= math.log10(widest) or any(abs(places - each) < 0.005 for each in (1, 2, 3))


def _rounding(amount: Amount, most_to_zeros: float) -> float:
    value = abs(amount.value)
    if amount.is_fraction:
        is_in_tenths = amount.wording.endswith((" 10", " ten", "-10", "-ten"))
        return _MOST_FOR_A_FRACTION if is_in_tenths else min(_A_FRACTION * value, _MOST_FOR_A_FRACTION)
    if amount.kind == "times":
        return min(_A_MULTIPLE * value, amount.step / 2 or value)
    is_counted = amount.kind == "count" and amount.step == 1
    is_priced = amount.unit is not None and amount.unit.is_money and amount.step == 0.01
    rounding = 0 if is_counted or is_priced else amount.step / 2
    if amount.kind not in ("%", "points", "celsius", "fahrenheit", "time"):
        rounding = min(rounding, max(_MOST_ROUNDING, most_to_zeros) * value)
    digits = f"{value / amount.scale:.0f}"
    zeros = len(digits) - len(digits.rstrip("0"))
    if (
        zeros
        and amount.step == amount.scale
        and (value >= 1000 or zeros > 1 or most_to_zeros > _MOST_ROUNDING_TO_ZEROS)
    ):
        rounding = max(rounding, min(amount.scale * 10**zeros / 2, most_to_zeros * value))
    return rounding
