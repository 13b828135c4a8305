"""How near a claimed figure must be. It follows the claim's own rounding and hedges."""

from teller.statistics.calculations import Outcome
from teller.text.statistical.amounts import Amount
from teller.text.statistical.titles import Scale
from teller.text.units import same_kind

# As shares of the figure: the most that rounding, trailing zeros and "about" can each cover.
_ROUNDING, _ZEROS, _ABOUT, _LEAST_ABOUT = 0.1, 0.05, 0.1, 0.03
# How far on the wrong side of a bound a value may be, and not contradict it.
_EDGE = 0.02
_EXACT = 1e-9
BOUNDS = ("over", "at least", "under", "at most")


def judged(amount: Amount, value: float, slack: float = 0.0) -> Outcome:
    """`slack` is how far the value itself is in doubt. It can spare a claim, and never bears one out."""
    low, high, margin = _reach(amount)
    tiny = _EXACT * max(abs(value), amount.step)
    if low - tiny <= value <= high + tiny and not _is_on_a_strict_bound(amount, value, tiny):
        return "agrees"
    gap = max(low - value, value - high)
    return "undecided" if gap < max(margin, slack + _EXACT * bool(slack)) - tiny else "differs"


def is_exact(amount: Amount | None) -> bool:
    """Whether it is stated so finely that it would seldom fit another series by chance."""
    is_bound = amount is None or amount.top is not None or amount.hedge not in (None, "about", "nearly")
    return bool(amount and not is_bound and abs(amount.value) >= (10 - _EXACT) * amount.step)


def in_unit(amount: Amount | None, scale: Scale) -> Amount | None:
    """In a series' own unit, or None when it is of another kind."""
    if amount is None or amount.kind == "times":
        return None
    if scale.kind == "%" or amount.kind in ("%", "points"):
        return amount if scale.kind == "%" and amount.kind in ("%", "points") else None
    if same_kind(amount.kind, scale.kind):
        return amount.times(1 / scale.size)
    # "Life expectancy is 73" is in the series' years, and a series with no unit is in the claim's.
    if (amount.kind in ("count", "age") and scale.kind in ("time", "index")) or scale.kind == "":
        return amount.times(1 / (amount.size * scale.multiple))
    return None


def _reach(amount: Amount) -> tuple[float, float, float]:
    """The values that bear it out, and how far beyond them a value is still too near to contradict it."""
    value, size, half = amount.value, abs(amount.value), amount.step / 2
    is_share = amount.kind in ("%", "points")
    is_fine = is_share or amount.step < amount.size or size >= 10 * amount.step
    rounding = half if is_fine else min(half, _ROUNDING * size)
    if not is_share and size >= 100 * amount.size:
        rounding = max(rounding, min(amount.round_step / 2, _ZEROS * size))
    about = max(rounding, min(_ABOUT * size, max(2 * amount.round_step, _LEAST_ABOUT * size)))
    # A figure that was cut short, and not rounded, is out by less than its last digit.
    loose = max(2 * half, min(amount.round_step, (_ABOUT if is_share else 2 * _ABOUT) * size))
    if amount.top is not None:
        return min(value, amount.top) - rounding, max(value, amount.top) + rounding, about / 2
    infinite, edge = float("inf"), min(rounding, _EDGE * size)
    return {
        None: (value - rounding, value + rounding, loose - rounding),
        "about": (value - about, value + about, about),
        "nearly": (value - about, value, about),
        "just over": (value, value + about, about),
        "over": (value, infinite, edge),
        "at least": (value, infinite, edge),
        "under": (-infinite, value, edge),
        "at most": (-infinite, value, edge),
    }[amount.hedge]


def _is_on_a_strict_bound(amount: Amount, value: float, tiny: float) -> bool:
    return amount.hedge in ("over", "under") and abs(value - amount.value) <= tiny
