"""Setting a change that has been worked out against the one that is claimed."""

from teller.statistics.calculations import Outcome
from teller.statistics.lines import PERCENT, Point
from teller.statistics.numbers import with_unit
from teller.statistics.sums import Question, Sum
from teller.statistics.tolerance import judged
from teller.text.statistical.titles import Scale

POINTS = Scale("points")
MOVES = {1: "a rise", -1: "a fall", 0: "no change"}
_NEARLY_FLAT = 0.01


def by_an_amount(
    question: Question, moved: Point, scale: Scale, slack: float, start: float | None = None
) -> Sum:
    """`start` is the level that it moved from, if the chart can show where the claim would put the line."""
    assertion, line = question.assertion, question.line
    amount = assertion.amount if scale in (PERCENT, POINTS) else question.amount
    assert amount
    # In "fell by -0.4%" the sign is said twice.
    sign, amount = (-1, amount.times(-1)) if amount.value < 0 else (assertion.direction, amount)
    outcome = judged(amount, sign * moved.value, slack + moved.rounding * bool(moved.steps))
    is_reversed = sign_of(moved.value) != sign
    if outcome == "agrees" and sign * moved.value < 0 and amount.value:
        outcome = "undecided"
    is_bare = outcome == "differs" and not is_reversed
    by = sign * amount.value * (start / 100 if start is not None and scale == PERCENT else 1)
    return Sum(
        outcome,
        moved,
        with_unit(abs(moved.value), scale, line.unit) if is_bare else in_words(moved.value, scale, line.unit),
        _unit(scale, line.unit),
        line,
        claimed=None if is_bare else f"{MOVES[sign]} of {amount.wording}",
        claimed_at=None if start is None else start + by,
        differs_in="direction" if is_reversed else "figure",
    )


def in_a_direction(question: Question, moved: Point, scale: Scale, slack: float, start: float) -> Sum:
    assertion, line, size = question.assertion, question.line, abs(moved.value)
    holds = (sign_of(moved.value) == assertion.direction) != assertion.is_denied
    # A figure that seems unchanged may have moved by less than its rounding.
    is_near = size <= slack or not sign_of(moved.value)
    if assertion.direction == 0 or assertion.is_denied:
        is_near = is_near or (scale != POINTS and size <= _NEARLY_FLAT * abs(start))
    outcome: Outcome = "agrees" if holds else "undecided" if is_near else "differs"
    stated = in_words(moved.value, scale, line.unit)
    return Sum(outcome, moved, stated, _unit(scale, line.unit), line, differs_in="direction")


def in_words(moved: float, scale: Scale, unit: str | None) -> str:
    return f"{MOVES[sign]} of {with_unit(abs(moved), scale, unit)}" if (sign := sign_of(moved)) else MOVES[0]


def sign_of(value: float) -> int:
    return (value > 1e-9) - (value < -1e-9)


def _unit(scale: Scale, unit: str | None) -> str | None:
    return {PERCENT: "%", POINTS: "percentage points"}.get(scale, unit)
