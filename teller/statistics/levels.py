"""A level, and an average, a total or a bound over a span."""

from collections.abc import Iterator
from dataclasses import replace

from teller.statistics.calculations import WORST_FIRST
from teller.statistics.lines import Point, joined
from teller.statistics.numbers import shown, with_unit
from teller.statistics.periods import Choice, choices, earlier, within
from teller.statistics.sums import Question, Sum, slack_of
from teller.statistics.tolerance import judged
from teller.text.intervals import Interval, spanning

_MOST_PERIODS_BACK = 30


def level(question: Question) -> Iterator[Sum]:
    is_a_moment = question.assertion.operation == "level" and not question.assertion.base
    return (_compared(question, each) for each in (_moments if is_a_moment else _over_spans)(question))


def throughout(question: Question) -> Iterator[Sum]:
    """The period that fits the claim worst decides it."""
    line, amount = question.line, question.amount
    assert amount
    for span, now in _spans(question):
        for run in line.runs:
            parts = [each for each in run if span.holds(each.period)]
            if len(parts) < 2 or sum(each.period.months for each in parts) < span.months:
                continue
            low, high = (pick(parts, key=lambda each: each.value) for pick in (min, max))
            ends = [_compared(question, Choice(each)) for each in (low, high)]
            worst = min(ends, key=lambda each: WORST_FIRST.index(each.outcome))
            step = f"Over {span.label}, the lowest is {shown(low.value)} ({low.period.label}) "
            step += f"and the highest {shown(high.value)} ({high.period.label})"
            result = joined(worst.result.period, worst.result.value, 0.0, [low, high], step)
            stated = f"{worst.stated} in {result.period.label}"
            yield replace(worst, result=result, stated=stated, is_fair=now.is_fair)


def _over_spans(question: Question) -> Iterator[Choice]:
    line, way = question.line, {"average": "mean", "total": "total"}.get(question.assertion.operation)
    for span, now in _spans(question):
        for each in within(line, span):
            if not way or each.way in (way, "as published"):
                drift = now.drift / max(1, len(each.point.used))
                yield replace(each, is_fair=each.is_fair and now.is_fair, drift=drift)
        if not way:  # "was 5% from 2010 to 2015" may be said of any part of that time
            yield from (Choice(each, False) for each in line.points.values() if span.holds(each.period))


def _moments(question: Question) -> Iterator[Choice]:
    assertion, line, today = question.assertion, question.line, question.today
    found = choices(line, assertion, today)
    period = assertion.at and assertion.at.interval
    if assertion.is_start and assertion.is_implied:
        for now in (each for each in found if each.is_fair):
            yield from (replace(each, drift=now.drift) for each in earlier(line, now, None, today))
            yield from _history(
                question, now.point, _MOST_PERIODS_BACK if now.point.period.months >= 12 else 12
            )
        return
    yield from found
    if period and found and assertion.is_reached:
        yield from (
            Choice(each, True, "reached") for each in line.points.values() if period.holds(each.period)
        )
    elif not assertion.at and assertion.is_past and found:
        yield from _history(
            question, found[0].point, len(line.points) if found[0].point.period.months >= 12 else 12
        )
    elif not assertion.at and not found and question.is_of_its_table:
        run = line.runs[0]
        yield from (Choice(each, True, drift=0.0 if len(run) == 1 else float("inf")) for each in run[-3:])


def _history(question: Question, point: Point, count: int) -> list[Choice]:
    run = [each for each in question.line.run_of(point) if each.period < point.period]
    return [Choice(each, False) for each in run[-count:]]


def _spans(question: Question) -> Iterator[tuple[Interval, Choice]]:
    """Each with the period that it ends in."""
    at, base, line = question.assertion.at, question.assertion.base, question.line
    if at and at.interval:
        ends = [(at.interval, each) for each in within(line, at.interval)[:1]]
    else:
        ends = [
            (each.point.period, each)
            for each in choices(line, replace(question.assertion, at=None), question.today)
            if each.way != "behind"
        ]
    for last, choice in ends:
        if base is None:
            yield last, choice
        elif base.interval and base.interval.start < last.start:
            yield spanning(base.interval, last), choice
        elif base.months_back > last.months:
            yield spanning(last.moved(last.months - base.months_back), last), choice
        elif base.months_back:
            yield last, choice


def _compared(question: Question, choice: Choice) -> Sum:
    line, amount, point = question.line, question.amount, choice.point
    assert amount
    outcome = judged(amount, point.value, slack_of(line, choice))
    stated = with_unit(point.value, line.scale, line.unit)
    return Sum(outcome, point, stated, line.unit, line, choice.is_fair, claimed_at=amount.value)
