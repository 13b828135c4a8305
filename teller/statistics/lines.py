"""A series made ready for arithmetic, and the lines that are worked out from others."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from teller.statistics.calculations import Cell
from teller.statistics.numbers import shown
from teller.statistics.vintages import Known
from teller.text.intervals import Interval, year
from teller.text.statistical.titles import Scale

PERCENT = Scale("%")


@dataclass(frozen=True)
class Source:
    """The names that a cell is cited by."""

    series_id: str
    series: str
    place: str | None
    unit: str | None
    source: str
    url: str | None


@dataclass(frozen=True, slots=True)
class Point:
    period: Interval
    value: float
    rounding: float
    """How far the source's own rounding may have moved it."""
    used: tuple[tuple[Source, Known], ...]
    steps: tuple[str, ...] = ()
    """How it was worked out, if it is not one cell."""

    @property
    def doubt(self) -> float:
        return max(known.doubt for _, known in self.used)

    @property
    def cells(self) -> list[Cell]:
        return [
            Cell(
                **vars(source),
                period=known.observation.period.label,
                value=known.value,
                published_at=known.observation.published_at,
                flag=known.observation.flag,
            )
            for source, known in self.used
        ]


@dataclass(frozen=True)
class Line:
    name: str
    place: str | None
    unit: str | None
    scale: Scale
    points: Mapping[Interval, Point]
    is_growth: bool = False
    pace: int | None = None
    """For a rate of growth, over how many months."""
    is_rate: bool = False
    """It is reckoned by something, so that its periods cannot be added up."""
    adds_up: bool | None = None
    """See `Description.adds_up`."""
    usual_pace: int | None = None
    """The months over which this measure's growth is given when nobody says."""

    @cached_property
    def runs(self) -> list[list[Point]]:
        """The points of each frequency in order, the finest first."""
        groups: dict[tuple[int, str], list[Point]] = {}
        for period in sorted(self.points):
            length = period.months if period.is_whole_months else 0
            groups.setdefault((length, period.frequency), []).append(self.points[period])
        return [groups[key] for key in sorted(groups)]

    def run_of(self, point: Point) -> list[Point]:
        """Just the point itself, if it was worked out for a period that the line lacks."""
        return next((run for run in self.runs if _is_alike(run[0].period, point.period)), [point])

    def all_before(self, point: Point) -> list[Point]:
        """The earlier points of its frequency, in order."""
        return [each for each in self.run_of(point) if each.period < point.period]

    def before(self, point: Point) -> Point | None:
        """The point one period earlier. Rolling periods overlap, and days may have gaps."""
        earlier = self.all_before(point)
        is_next = earlier and (point.period.start - earlier[-1].period.end).days <= 7
        return earlier[-1] if is_next else None

    @property
    def can_be_added(self) -> bool:
        return not self.is_rate and self.scale.kind not in ("%", "index") and self.adds_up is not False


def _is_alike(one: Interval, other: Interval) -> bool:
    return one.frequency == other.frequency and (one.months == other.months or not one.is_whole_months)


def points_of(source: Source, figures: Iterable[Known]) -> dict[Interval, Point]:
    listed = list(figures)
    decimals = max(
        (len(f"{each.value:.6f}".rstrip("0").partition(".")[2]) for each in listed[-30:]), default=0
    )
    rounding = 0.5 * 10.0**-decimals
    return {
        each.observation.period: Point(each.observation.period, each.value, rounding, ((source, each),))
        for each in listed
    }


def percent_change(before: Point, after: Point) -> Point | None:
    if before.value <= 0 or after.value < 0:
        return None
    value = 100 * (after.value / before.value - 1)
    rounding = 100 * (after.rounding + before.rounding * after.value / before.value) / before.value
    step = (
        f"({shown(after.value)} − {shown(before.value)}) ÷ {shown(before.value)} × 100 = {shown(value, 3)}%"
    )
    return joined(after.period, value, rounding, [before, after], step)


def difference(before: Point, after: Point) -> Point:
    gap, taken = after.value - before.value, shown(before.value)
    step = f"{shown(after.value)} − {f'({taken})' if before.value < 0 else taken} = {shown(gap, 5)}"
    return joined(after.period, gap, before.rounding + after.rounding, [before, after], step)


def joined(period: Interval, value: float, rounding: float, parts: Sequence[Point], step: str) -> Point:
    used = tuple(each for part in parts for each in part.used)
    return Point(period, value, rounding, used, (*(each for part in parts for each in part.steps), step))


def added(period: Interval, parts: Sequence[Point], *, as_mean: bool) -> Point:
    count = len(parts) if as_mean else 1
    value = sum(each.value for each in parts) / count
    terms = " + ".join(shown(each.value) for each in parts)
    step = f"({terms}) ÷ {count}" if as_mean else terms
    return joined(
        period, value, sum(each.rounding for each in parts) / count, parts, f"{step} = {shown(value, 4)}"
    )


def together(one: Line, other: Line) -> Line | None:
    """The sum of two counts, or of two shares of one whole."""
    is_share = one.scale == PERCENT and not (one.is_rate or one.is_growth)
    if (
        (one.scale, one.unit) != (other.scale, other.unit)
        or one.name == other.name
        or not (is_share or one.can_be_added)
    ):
        return None

    def both(point: Point) -> Point | None:
        second = other.points.get(point.period)
        return added(point.period, [point, second], as_mean=False) if second else None

    return _each(replace(one, name=f"{one.name}, plus {other.name}"), both)


def growth_of(line: Line, months: int | None) -> Line:
    """Over that many months, or else over each period."""

    def grown(point: Point) -> Point | None:
        gap = months or point.period.months
        before = line.points.get(point.period.moved(-gap)) if gap >= point.period.months else None
        return percent_change(before, point) if before else None

    over = {12: "on a year earlier", None: "on the period before"}.get(months, f"over {months} months")
    changed = replace(
        line, name=f"{line.name}, change {over}", unit="%", scale=PERCENT, is_growth=True, pace=months
    )
    return _each(changed, grown)


def divided(line: Line, by: Line, factor: float, unit: str, scale: Scale) -> Line:
    """`factor` brings the quotient of the published figures to the new unit."""

    def share(point: Point) -> Point | None:
        # A population is counted once a year.
        whole = by.points.get(point.period) or (
            by.points.get(year(point.period.start.year)) if scale != PERCENT else None
        )
        if not whole or whole.value <= 0:
            return None
        value = factor * point.value / whole.value
        rounding = (factor * point.rounding + abs(value) * whole.rounding) / whole.value
        times = f" × {shown(factor)}" if factor > 1 else f" ÷ {shown(1 / factor)}" if factor < 1 else ""
        step = f"{shown(point.value)} ÷ {shown(whole.value)}{times} = {shown(value, 4)}"
        step += "%" * (scale == PERCENT)
        return joined(point.period, value, rounding, [point, whole], step)

    return _each(replace(line, unit=unit, scale=scale, is_rate=True), share)


def spread(line: Line, days: float, length: str) -> Line:
    """Each period's total, as so much in each day, hour or the like."""

    def part(point: Point) -> Point:
        count = round(((point.period.end - point.period.start).days + 1) / days, 0 if days > 7 else 1)
        value = point.value / (count or 1)
        step = f"{shown(point.value)} ÷ {shown(count or 1)} {length}s = {shown(value, 4)}"
        return (
            joined(point.period, value, point.rounding / (count or 1), [point], step) if count != 1 else point
        )

    longer = {
        period: each for period, each in line.points.items() if (period.end - period.start).days + 4 >= days
    }
    return _each(
        replace(line, unit=f"{line.unit or 'number'} per {length}", points=longer, is_rate=True), part
    )


def _each(line: Line, work: Callable[[Point], Point | None]) -> Line:
    worked = filter(None, map(work, line.points.values()))
    return replace(line, points={each.period: each for each in worked})
