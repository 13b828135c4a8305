"""The stretch of a line that shows a sum."""

from teller.statistics.calculations import Chart, Plotted, Trace
from teller.statistics.lines import Line
from teller.statistics.sums import Sum

_FEWEST, _AROUND, _MOST = 12, 3, 80


def chart_of(found: Sum, claimed: str) -> Chart:
    line = found.line
    if found.ranking:
        title = f"{line.name}, {found.result.period.label}"
        return Chart(title, line.unit, (Trace(line.name, found.ranking),), kind="bars")
    traces = tuple(_trace(each, found) for each in (line, found.rival) if each)
    period = found.result.period
    mark = None if found.claimed_at is None else Plotted(claimed, period.end, round(found.claimed_at, 9))
    return Chart(line.name, line.unit, traces, mark)


def _trace(line: Line, found: Sum) -> Trace:
    cells = {id(known) for _, known in found.result.used}
    used = {
        period for period, point in line.points.items() if all(id(known) in cells for _, known in point.used)
    }
    run = max(line.runs, key=lambda each: sum(point.period in used for point in each))
    at = [n for n, point in enumerate(run) if point.period in used] or [len(run) - 1]
    stop = min(len(run), at[-1] + 1 + _AROUND)
    start = max(0, min(at[0] - _AROUND, stop - _FEWEST))
    every = -(-(stop - start) // _MOST)
    kept = [point for n, point in enumerate(run[start:stop]) if n % every == 0 or point.period in used]
    points = (
        Plotted(each.period.label, each.period.end, round(each.value, 9), each.period in used)
        for each in kept
    )
    return Trace(line.place or line.name, tuple(points))
