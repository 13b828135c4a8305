"""The points of a line that a claim's period can fairly mean."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from statistics import median

from teller.statistics.lines import Line, Point, added
from teller.text.intervals import Interval, months_later, spanning
from teller.text.statistical.assertions import Assertion
from teller.text.statistical.times import Time

# A figure older than this many months after its period's end is not "now".
_FRESH_FOR = {1: 4, 3: 7, 12: 36}
_STEPS_LOOKED_AT, _ROOM_FOR_A_STEP = 5, 1.5


@dataclass(frozen=True)
class Choice:
    point: Point
    is_fair: bool = True
    """Otherwise it is too far-fetched to bear the claim out, but would still spare it an accusation."""
    way: str = "as published"
    drift: float = 0.0
    """How far a newer figure, which the desk does not hold yet, could be from this one."""


def choices(line: Line, assertion: Assertion, today: date) -> list[Choice]:
    time = assertion.at
    if time and time.interval:
        if time.interval.frequency == "year" and time.interval.start <= today < time.interval.end:
            so_far = (each for each in latest(line, today) if time.interval.holds(each.point.period))
            return [replace(each, drift=float("inf")) for each in so_far]
        found = within(line, time.interval) + _year_ending(line, assertion, time.interval)
        return found if time.interval.end <= today else []
    if time and time.months_back:
        nows = (each for each in latest(line, today, is_yearly=time.is_long) if each.is_fair)
        return [each for now in nows for each in earlier(line, now, time, today)]
    base = assertion.base if assertion.operation != "record" else None
    return latest(line, today, is_yearly=bool(base and base.is_long) or assertion.pace == 12)


def _year_ending(line: Line, assertion: Assertion, last: Interval) -> list[Choice]:
    """ "In the year to March" may be the twelve months as a whole."""
    if last.months >= 12 or not (assertion.base and assertion.base.months_back == 12):
        return []
    whole = within(line, spanning(last.moved(last.months - 12), last))
    return [each for each in whole if each.way in ("as published", "total")]


def within(line: Line, period: Interval) -> list[Choice]:
    """The period's own figure, or else the mean, the total and the last of its shorter periods."""
    own = [each for each in line.points.values() if _is_same(each.period, period)]
    found = [Choice(each) for each in own]
    if period.frequency == "month" and not own:
        # A figure for three rolling months is quoted by its last month, or by its middle one.
        rolling = (Interval(period.moved(n - 2).start, period.moved(n).end, "span") for n in (0, 1))
        return [Choice(line.points[each]) for each in rolling if each in line.points]
    if period.frequency == "day" and not own and not line.adds_up:
        # A count may be taken on a period's first or last day, but nothing says that this one was.
        ends = (each for each in line.points.values() if period.start in (each.period.start, each.period.end))
        return [Choice(each, drift=float("inf")) for each in ends]
    for run in reversed(line.runs):
        parts = [each for each in run if period.holds(each.period) and each not in own]
        if (
            not parts
            or sum(each.period.months for each in parts) != period.months
            or period.frequency == "fiscal year"
        ):
            continue
        ways = {"mean": added(period, parts, as_mean=True), "last": parts[-1]}
        if line.can_be_added:
            ways["total"] = added(period, parts, as_mean=False)
        if period.frequency == "span" and period.months == 3:
            ways["middle"] = parts[1]  # agencies file three rolling months under the middle one
        is_first = not found
        found += [
            Choice(point, is_first and _is_usual(way, line, period), way) for way, point in ways.items()
        ]
    return found


def _is_usual(way: str, line: Line, period: Interval) -> bool:
    """A year's passengers are the total of its months. Over several years, "12 million" may be of each."""
    if period.months > 12:
        return way != "last"
    return way == "total" or not (line.adds_up and line.can_be_added)


def _is_same(held: Interval, claimed: Interval) -> bool:
    if claimed.frequency == "fiscal year":
        is_two_years = held.frequency == "fiscal year" or (held.frequency == "span" and held.months == 24)
        return is_two_years and held.start.year == claimed.start.year
    return (held.start, held.end) == (claimed.start, claimed.end)


def latest(line: Line, today: date, *, is_yearly: bool = False) -> list[Choice]:
    """The newest figure first. A claim may be a period or two behind it.

    `is_yearly` is for a claim that spans years, for which the latest year is as fair as the latest month.
    """
    found: list[Choice] = []
    ended = [[each for each in run if each.period.end <= today] for run in line.runs]
    newest = max((run[-1].period.end for run in ended if run), default=today)
    for whole, run in sorted(
        zip(line.runs, ended, strict=True), key=lambda pair: not pair[1] or pair[1][-1].period.end < newest
    ):
        if not run or is_stale(run[-1].period, today):
            continue
        last, drift = run[-1], _drift(run, today, is_volatile=line.is_growth)
        is_newest = (not found and last.period.end == newest) or (is_yearly and last.period.months == 12)
        # In a later release nothing shows which period was the newest at the time.
        lag = (1 if last.period.months > 1 else 2) if last.doubt else 0
        found += [
            Choice(each, is_newest and back <= lag, "behind" if back > lag else "as published", drift)
            for back, each in enumerate(reversed(run[-3:]))
        ]
        current = [each for each in whole[len(run) :][:1] if each.period.start <= today]
        found += [Choice(each, is_newest, drift=drift) for each in current]
    return sorted(found, key=lambda each: not each.is_fair)


def is_stale(period: Interval, today: date) -> bool:
    months = _FRESH_FOR.get(period.months, _FRESH_FOR[12]) if period.is_whole_months else 1
    return months_later(period.end, months) < today


def _drift(run: list[Point], today: date, *, is_volatile: bool) -> float:
    last = run[-1].period
    gone = (today - last.end).days / ((last.end - last.start).days + 1)
    if last.frequency == "span" and len(run) > 1:
        gone = (today - last.end).days / max(1, (last.end - run[-2].period.end).days)
    # Between yearly releases, people quote monthly figures and estimates.
    unseen = gone + 0.5 if last.months == 12 else int(gone)
    steps = [abs(b.value - a.value) for a, b in pairwise(run[-_STEPS_LOOKED_AT - 1 :])]
    # Five years often hold one shock, which says little of the next step.
    pick = max if is_volatile or last.months < 12 else median
    return _ROOM_FOR_A_STEP * (pick(steps) if steps else 0.1 * abs(run[-1].value)) * unseen**0.75


def earlier(line: Line, target: Choice, base: Time | None, today: date) -> Iterator[Choice]:
    """What a change to `target` may start from. With no base, that is the period or the year before."""
    point = target.point
    if base and base.interval:
        yield from (each for each in _named(line, target, base.interval) if each.point.period < point.period)
        return
    periods = []
    if base and base.months_back:
        periods = (
            [point.period.moved(-base.months_back)]
            if base.months_back % point.period.months == 0 or point.period.frequency == "span"
            else []
        )
        then = months_later(today, -base.months_back)
        if base.is_from_today and periods and target.drift:
            periods += [
                each.period for each in line.run_of(point) if each.period.start <= then <= each.period.end
            ][:1]
    elif before := line.before(point):
        periods = [before.period, point.period.moved(-12)]
        if point.period.frequency == "span" and point.period.months == 3:
            periods.insert(0, point.period.moved(-3))
    else:
        periods = [point.period.moved(-point.period.months)]
    for period in dict.fromkeys(periods):
        way = target.way if period not in line.points or target.way in ("mean", "total") else "as published"
        if period < point.period:
            yield from (replace(each, is_fair=True) for each in within(line, period) if each.way == way)


def _named(line: Line, target: Choice, period: Interval) -> Iterator[Choice]:
    """ "Since 2010", of a monthly figure, is from that year's mean, its same month or its last."""
    own = target.point.period
    if period.months == own.months or period.frequency == "span":
        found = within(line, period)
        alike = [each for each in found if each.way == target.way] or [
            each for each in found if each.way == "mean"
        ]
        yield from (replace(each, is_fair=True) for each in alike or found[:1])
        return
    parts = [each for each in line.run_of(target.point) if period.holds(each.period)]
    for each in sorted(parts, key=lambda each: each.period.end.month != own.end.month):
        yield Choice(each, each.period.end.month in (own.end.month, period.end.month))
    if len(parts) > 1:
        yield Choice(added(period, parts, as_mean=True), way="mean")
