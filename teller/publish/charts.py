"""Where each part of a calculation's chart goes.

x is in per cent of the plot's width and y is in pixels, so text keeps its size on a screen of any width.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from teller.publish.axes import short, ticks
from teller.statistics.calculations import Calculation, Chart, Plotted, Trace

_TOP, _BOTTOM, _BEYOND = 24, 152, 12
_LEFT, _RIGHT = 7, 93
# The plot's width on a phone and on a larger screen, and a character's, in pixels.
_NARROW, _WIDE, _CHARACTER = 220, 330, 7
# A claim that is so many heights of the chart away would flatten the line, so it is drawn at the edge.
_FAR_OFF = 3


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    text: str = ""
    is_below: bool = False
    """Its text is under it."""


@dataclass(frozen=True)
class DrawnTrace:
    name: str
    points: list[Mark]
    used: list[Mark]


@dataclass(frozen=True)
class Period:
    x: float
    text: str
    anchor: str
    is_used: bool
    needs_room: bool
    """It would touch another on a phone."""


@dataclass(frozen=True)
class DrawnClaim:
    mark: Mark
    start: Mark
    """The other end of its dashed line."""
    is_off_scale: bool


@dataclass(frozen=True)
class Lines:
    grid: list[Mark]
    periods: list[Period]
    traces: list[DrawnTrace]
    claimed: DrawnClaim | None


@dataclass(frozen=True)
class Bar:
    name: str
    figure: str
    x: float
    width: float
    is_used: bool


def bars_of(chart: Chart) -> list[Bar]:
    """Bars start at zero, and those of negative figures go left from it."""
    points = chart.traces[0].points
    low, high = (pick(0, *(each.value for each in points)) for pick in (min, max))
    share = 100 / (high - low or 1)
    return [
        Bar(
            each.label,
            short(each.value, 5),
            round((min(each.value, 0) - low) * share, 2),
            round(abs(each.value) * share, 2),
            each.is_used,
        )
        for each in points
    ]


def lines_of(calculation: Calculation) -> Lines:
    traces, claimed = calculation.chart.traces, _on_the_line(calculation)
    points = [each for trace in traces for each in trace.points]
    values = [each.value for each in points]
    height = max(max(values) - min(values), max(map(abs, values)) / 4)
    reach = _FAR_OFF * height or math.inf
    is_near = claimed and min(values) - reach <= claimed.value <= max(values) + reach
    grid = ticks([*values, claimed.value] if claimed and is_near else values)
    first, last = min(each.on for each in points), max(each.on for each in points)

    def y_of(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - grid[0]) / (grid[-1] - grid[0]), 1)

    def place(point: Plotted) -> Mark:
        along = min(max((point.on - first) / (last - first), 0), 1) if last > first else 0.5
        return Mark(round(_LEFT + (_RIGHT - _LEFT) * along, 2), y_of(point.value))

    drawn_claim = None
    if claimed:
        is_low = claimed.value < values[0]
        y = y_of(claimed.value) if is_near else _BOTTOM + _BEYOND if is_low else _TOP - _BEYOND
        mark = Mark(place(claimed).x, y, short(claimed.value), is_low)
        drawn_claim = DrawnClaim(mark, _start(calculation, mark, place), not is_near)
    marked = [place(each) for each in points if each.is_used]
    return Lines(
        [Mark(0, y_of(each), short(each, 7)) for each in grid],
        _periods(points, place),
        [_drawn(each, place, marked, drawn_claim) for each in traces],
        drawn_claim,
    )


def _on_the_line(calculation: Calculation) -> Plotted | None:
    """The claimed figure, unless it is of several periods added up, which has no place on their axis."""
    used = [each.value for each in calculation.chart.traces[0].points if each.is_used]
    if calculation.operation in ("change", "factor"):
        is_total = len(used) > 2
    else:
        is_total = len(used) > 1 and not min(used) <= calculation.result <= max(used)
    return None if is_total else calculation.chart.claimed


def _start(calculation: Calculation, claimed: Mark, place: Callable[[Plotted], Mark]) -> Mark:
    """A claimed change runs from its base, and a claimed average or bound is level over its span."""
    used = [place(each) for each in calculation.chart.traces[0].points if each.is_used] or [claimed]
    if len(used) == 1 or calculation.operation in ("change", "factor"):
        return used[0]
    return Mark(max(used[0].x, used[-1].x, key=lambda x: abs(x - claimed.x)), claimed.y)


def _drawn(
    trace: Trace, place: Callable[[Plotted], Mark], marked: Sequence[Mark], claimed: DrawnClaim | None
) -> DrawnTrace:
    """The first and last cells used show their figures, on the side away from other marks and the line."""
    points = [place(each) for each in trace.points]
    at = [n for n, each in enumerate(trace.points) if each.is_used]
    used: dict[int, Mark] = {}
    for n in reversed(at):
        here, text = points[n], short(trace.points[n].value) if n in (at[0], at[-1]) else ""
        beside = [each.y for each in marked if each.x == here.x and 0 < abs(each.y - here.y) < 30]
        if claimed and here.x in (claimed.mark.x, claimed.start.x):
            reach = 30 if claimed.start.y == claimed.mark.y else math.inf
            beside += [claimed.mark.y] if 1 < abs(claimed.mark.y - here.y) < reach else []
        around = beside or [each.y for each in points[max(0, n - 1) : n + 2]]
        is_below = sum(around) / len(around) < here.y - 0.5
        if text and used and _would_touch(here, text, end := used[at[-1]]) and is_below == end.is_below:
            is_below = not is_below
        used[n] = Mark(here.x, here.y, text, is_below)
    return DrawnTrace(trace.name, points, list(used.values()))


def _would_touch(mark: Mark, text: str, other: Mark) -> bool:
    half_widths = _CHARACTER * (len(text) + len(other.text)) / 2
    return abs(mark.y - other.y) < 14 and abs(mark.x - other.x) * _NARROW / 100 < half_widths + 4


def _periods(points: Sequence[Plotted], place: Callable[[Plotted], Mark]) -> list[Period]:
    """As many as fit, of the periods used and then of the chart's ends."""
    in_order = sorted(points, key=lambda each: each.on)
    used = [each for each in in_order if each.is_used]
    kept: list[Period] = []
    for point in [*used[-1:], *used[:1], in_order[0], in_order[-1]]:
        x = place(point).x
        half = 100 * _CHARACTER * len(point.label) / 2 / _NARROW
        anchor = "end" if x + half > 104 else "start" if x - half < -12 else "middle"
        for width in (_NARROW, _WIDE):
            period = Period(x, point.label, anchor, point.is_used, width == _WIDE)
            if not any(_overlaps(period, each, width) for each in kept):
                kept.append(period)
                break
    return kept


def _overlaps(period: Period, other: Period, width: int) -> bool:
    def extent(each: Period) -> tuple[float, float]:
        length = _CHARACTER * len(each.text)
        left = each.x * width / 100 - length * {"start": 0, "middle": 0.5, "end": 1}[each.anchor]
        return left - 2, left + length + 2

    (left, right), (start, end) = extent(period), extent(other)
    return left < end and start < right
