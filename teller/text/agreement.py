"""Whether one figure's value bears out another's, whatever each is a figure of."""

import math
from dataclasses import replace

from teller.text.amounts import Figure, is_broad
from teller.text.sentences import words
from teller.text.vocabulary import stem

# A source's "at least 120" bears out 130, but not 400.
REACH_OF_A_BOUND = 0.25
_UPWARD, _DOWNWARD = ("over", "at least", "just over"), ("under", "at most", "nearly")
_WARMING = frozenset(
    map(stem, words("warming warmer hotter cooling cooler colder average normal levels rise increase limit"))
)


def agree(claimed: Figure, stated: Figure) -> bool | None:
    """Whether the stated amount bears out the claimed one. None when it neither does nor rules it out."""
    if claimed.value * stated.value < 0:
        claimed, stated = _signed(claimed), _signed(stated)
    if claimed.is_denied and stated.shape == "exact":
        # "Did not pay more than 40 workers" may deny the bound or the paying. With £40 it denies the bound.
        return not holds(claimed, stated) or claimed.kind in ("count", "time")
    if "vague" in (claimed.shape, stated.shape):
        return _agree_vaguely(claimed, stated)
    shapes = claimed.shape, stated.shape
    if any(shape in _UPWARD for shape in shapes) and any(shape in _DOWNWARD for shape in shapes):
        if min(claimed.high, stated.high) <= max(claimed.low, stated.low):
            return False
        return (claimed.low <= stated.low and stated.high <= claimed.high) or None
    if math.isclose(claimed.value, stated.value) and (claimed.shape == stated.shape or "range" not in shapes):
        if claimed.shape == stated.shape == "range":
            return claimed.low <= stated.low + (stated.high - stated.low) / 4
        if claimed.shape == "exact" and stated.shape == "under":
            return None
        return claimed.shape not in ("over", "under") or stated.shape != "exact" or holds(claimed, stated)
    if stated.shape == "range":
        return _agree_with_range(claimed, stated)
    if holds(claimed, stated):
        return True
    if math.isinf(claimed.high - claimed.low):
        return None if stated.shape == "about" and holds(stated, claimed) else False
    if claimed.size != stated.size and claimed.shape == stated.shape == "exact":
        return claimed.low <= stated.high and stated.low <= claimed.high
    return holds(stated, claimed) and abs(claimed.value - stated.value) <= REACH_OF_A_BOUND * abs(
        stated.value
    )


def holds(span: Figure, point: Figure) -> bool:
    margin = 1e-12 * abs(point.value)
    return span.low - margin <= point.value <= span.high + margin


def _signed(figure: Figure) -> Figure:
    if figure.is_fall and figure.value > 0:
        return replace(figure, value=-figure.value, low=-figure.high, high=-figure.low)
    return figure


def _agree_vaguely(claimed: Figure, stated: Figure) -> bool | None:
    if claimed.shape == stated.shape and claimed.value != stated.value:
        # "Thousands" covers "tens of thousands", but "hundreds" does not cover "thousands".
        if is_broad(claimed.value) and holds(claimed, stated):
            return True
        return None if is_broad(stated.value) and holds(stated, claimed) else False
    if holds(claimed, stated):
        return True
    return False if claimed.shape == "vague" and stated.high < claimed.low else None


def _agree_with_range(claimed: Figure, stated: Figure) -> bool | None:
    if claimed.low <= stated.low and stated.high <= claimed.high:
        return True
    if claimed.shape == "range":
        return all(
            math.isclose(mine, theirs, rel_tol=0.05)
            for mine, theirs in ((claimed.low, stated.low), (claimed.high, stated.high))
        )
    return holds(stated, claimed)


def same_time(claimed: Figure, stated: Figure) -> bool:
    """2024 falls in 2023-24, but 2023-24 is not 2022-23."""
    if stated.shape != "exact" and claimed.value != stated.value and claimed.shape == "exact":
        return False
    if claimed.shape != "exact":
        return holds(claimed, stated)
    inner, outer = sorted((claimed, stated), key=lambda each: each.high - each.low)
    return outer.low <= inner.low and inner.high <= outer.high


def on_scale_of(claimed: Figure, stated: Figure) -> Figure:
    """A temperature in the claim's degrees. A change of temperature, or any other figure, is left alone."""
    if {claimed.kind, stated.kind} != {"celsius", "fahrenheit"}:
        return stated
    if any(each.movement.measure == "by" or each.subject.clause & _WARMING for each in (claimed, stated)):
        return stated
    size, zero = (1.8, 32.0) if claimed.kind == "fahrenheit" else (1 / 1.8, -32 / 1.8)
    low, high, value = (size * each + zero for each in (stated.low, stated.high, stated.value))
    return replace(stated, kind=claimed.kind, low=low, high=high, value=value, size=size)
