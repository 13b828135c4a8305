"""The highest or lowest since some time, or on record."""

from collections.abc import Iterator
from dataclasses import replace

from teller.statistics.calculations import Outcome
from teller.statistics.lines import Point, joined
from teller.statistics.numbers import shown, with_unit
from teller.statistics.periods import Choice, choices
from teller.statistics.sums import Question, Sum, order_slack
from teller.text.intervals import Interval

_SHORTEST_RECORD = 5
# "A 40-year high" is said after 38 years.
_ROUNDED_YEARS = 0.1


def record(question: Question) -> Iterator[Sum]:
    line, at = question.line, question.assertion.at
    targets = [
        each for each in choices(line, question.assertion, question.today) if each.way == "as published"
    ]
    if at and at.interval:
        # "Inflation hit a 40-year high in 2022" is about one of its months.
        side = question.assertion.direction
        inside = [
            [each for each in run if at.interval.holds(each.period) and each.period != at.interval]
            for run in line.runs
        ]
        is_fair = bool(question.assertion.moment) or not targets
        targets += [
            Choice(max(parts, key=lambda each: side * each.value), is_fair) for parts in inside if parts
        ]
    for target in targets:
        if found := _record(question, target):
            yield replace(found, is_fair=target.is_fair)


def _record(question: Question, target: Choice) -> Sum | None:
    line, side, now = question.line, question.assertion.direction, target.point
    past = [each for each in line.all_before(now) if question.assertion.first_year <= each.period.start.year]
    since = _since(question, now.period)
    if not (past and _covers(question, past, since, now)):
        return None
    between = [each for each in past if not since or each.period.start > since.end]
    rival = max(between, key=lambda each: (side * each.value, each.period), default=None)
    word, beyond = ("highest", "higher") if side > 0 else ("lowest", "lower")
    last = next((each for each in reversed(past) if side * each.value >= side * now.value), None)
    passed = next((each for each in reversed(past) if side * each.value > side * now.value), None)
    outcome: Outcome = "agrees"
    notes: tuple[str, ...] = ()
    if rival and (lead := side * (rival.value - now.value)) > 0:
        outcome = "differs" if lead > order_slack(line, target) else "undecided"
        other, step = rival, f"{_dated(rival)} is {beyond} than {_dated(now)}"
        stated = f"{with_unit(rival.value, line.scale, line.unit)} in {rival.period.label}, which is {beyond}"
    elif last:
        # An equal figure, just before, does not end a record.
        other = passed if passed and since and last.period.start > since.end else last
        step = f"{_dated(now)} is the {word} since {_dated(other)}"
        stated = f"the {word} since {other.period.label}"
    else:
        other = max(past, key=lambda each: side * each.value)
        step = f"{_dated(now)} is {beyond} than any earlier figure: the next is {_dated(other)}"
        stated = f"the {word} of the series"
        notes = (f"It is compared with the figures from {past[0].period.label}.",)
    # "The highest since 2015" says that 2015 was as high, and that no figure since has equalled it.
    is_named = question.assertion.base and question.assertion.base.interval
    is_understated = (
        is_named and since and not (last and last.period.end >= since.moved(-now.period.months).start)
    )
    is_shared = rival and rival.value == now.value and not (since and passed and since.holds(passed.period))
    if outcome == "agrees" and (is_understated or is_shared):
        outcome = "undecided"
    result = joined(now.period, now.value, 0.0, [other, now], step)
    return Sum(outcome, result, stated, line.unit, line, notes=notes, differs_in="date")


def _covers(question: Question, past: list[Point], since: Interval | None, now: Point) -> bool:
    """Whether the figures go back far enough. A series' months may begin later than its years."""
    first = past[0].period.start
    if since:
        return first <= since.end and since.start < now.period.start
    if began := question.assertion.first_year:
        return first.year <= began
    return len(past) >= _SHORTEST_RECORD and first.year <= min(question.line.points).start.year + 1


def _dated(point: Point) -> str:
    return f"{shown(point.value, 5 if point.steps else 7)} ({point.period.label})"


def _since(question: Question, now: Interval) -> Interval | None:
    """The time in which the last figure to beat it may lie. None for an all-time record."""
    base = question.assertion.base
    if base is None or base.interval or not base.months_back:
        return base.interval if base else None
    spare = round(_ROUNDED_YEARS * base.months_back) + (
        5 if base.months_back % 12 == 0 and now.months < 12 else 0
    )
    then = now.moved(-base.months_back)
    return Interval(then.start, then.moved(spare).end, "span")
