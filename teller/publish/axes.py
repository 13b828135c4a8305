"""Round numbers for the axis of a chart, and short labels for them."""

import math
from collections.abc import Sequence

from teller.statistics.numbers import shown

_STEPS, _MOST_GAPS = (1, 2, 2.5, 5, 10, 20), 4
# As a share of the figures' size. A narrower axis would draw a change of rounding as a cliff.
_LEAST_SPAN = 0.02
_SUFFIXES = ((1e12, "tn"), (1e9, "bn"), (1e6, "m"))


def ticks(values: Sequence[float]) -> list[float]:
    """Two to five round numbers, rising, that take in all the values."""
    low, high = min(values), max(values)
    if (lacking := (_LEAST_SPAN * max(abs(low), abs(high)) or 1) - (high - low)) > 0:
        low, high = (low - lacking / 2, high + lacking / 2) if low else (low, high + lacking)
    power = 10.0 ** math.floor(math.log10((high - low) / _MOST_GAPS))
    for step in (power * each for each in _STEPS):
        first, last = math.floor(round(low / step, 9)), math.ceil(round(high / step, 9))
        if last - first <= _MOST_GAPS:
            break
    return [step * each for each in range(first, last + 1)]


def short(value: float, digits: int = 4) -> str:
    """Such as "69,100" or "2.85tn"."""
    size, suffix = next((each for each in _SUFFIXES if abs(value) >= each[0]), (1, ""))
    return shown(value / size, digits) + suffix
