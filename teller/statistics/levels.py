"""A level, and an average, a total or a bound over a span."""

from collections.abc import Iterator
from dataclasses import replace

from teller.statistics.calculations import WORST_FIRST
from teller.statistics.lines import joined
from teller.statistics.numbers import shown, with_unit
from teller.statistics.periods import Choice, choices, earlier, within
from teller.statistics.sums import Question, Sum, slack_of
from teller.statistics.tolerance import BOUNDS, is_exact, judged
from teller.text.intervals import Interval, spanning

_ANYTHING = float("inf")


def level(question: Question) -> Iterator[Sum]:
    assertion, amount = question.assertion, question.amount
    if assertion.operation == "level" and not assertion.base:
        return (_compared(question, each) for each in _moments(question))
    # "Has been above 3% since May" is said of every month, and not of their mean.
    is_of_each = amount and amount.hedge in BOUNDS and not question.line.can_be_added
    if assertion.operation == "throughout" or (assertion.operation == "level" and is_of_each):
        return _throughout(question)
    return (_compared(question, each) for each in _over_spans(question))


def _throughout(question: Question) -> Iterator[Sum]:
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
                is_fair = (each.is_fair or (each.way == way and span not in line.points)) and now.is_fair
                yield replace(each, is_fair=is_fair, drift=drift)
        if not way:  # "was 5% from 2010 to 2015" may be said of any part of that time
            yield from (Choice(each, False) for each in line.points.values() if span.holds(each.period))


def _moments(question: Question) -> Iterator[Choice]:
    assertion, line = question.assertion, question.line
    found = choices(line, assertion, question.today)
    if assertion.is_start and assertion.is_implied:
        yield from (start for now in found if now.is_fair for start in _starts(question, now))
    elif found and assertion.at and assertion.at.interval and assertion.moment:
        yield from _reached(question, found, assertion.at.interval)
    elif found:
        yield from found
        if not assertion.at and assertion.is_past:
            count = (
                len(line.points) if found[0].point.period.months >= 12 or assertion.moment == "peaked" else 12
            )
            yield from (Choice(each, False) for each in line.all_before(found[0].point)[-count:])
    elif not assertion.at and question.is_of_its_table:
        run = line.runs[0]
        yield from (Choice(each, True, drift=0.0 if len(run) == 1 else _ANYTHING) for each in run[-3:])


def _starts(question: Question, now: Choice) -> Iterator[Choice]:
    """ "Rose to 4.6% in June from 4.5%" is from May, but "has fallen from 11.1%" may be from any time."""
    assertion, line = question.assertion, question.line
    is_a_step = assertion.is_past and now.point.period.months < 12
    drift = now.drift if is_a_step else _ANYTHING
    yield from (replace(each, drift=drift) for each in earlier(line, now, None, question.today))
    history = line.all_before(now.point)[::-1]
    yield from (
        Choice(each, is_exact(assertion.amount) and not is_a_step)
        for each in history[: 12 if is_a_step else None]
    )


def _reached(question: Question, found: list[Choice], period: Interval) -> Iterator[Choice]:
    line, moment = question.line, question.assertion.moment
    inside = [each for each in line.points.values() if period.holds(each.period) and each.period != period]
    if moment == "peaked":
        top = max(inside, key=lambda each: each.value) if inside else found[0].point
        run = line.run_of(top)
        at = next((n for n, each in enumerate(run) if each is top), 0)
        is_peak = all(each.value <= top.value for each in run[max(0, at - 1) : at + 2])
        found, inside = [Choice(top, bool(inside) or is_peak)], []
    # A year's rate is the mean of months that are not held, and any of them may have been higher.
    is_hidden = moment != "moved to" and line.runs[0][0].period.months >= 12 and line.scale.kind == "%"
    yield from (replace(each, drift=_ANYTHING) if is_hidden else each for each in found)
    yield from (Choice(each, not (line.adds_up and line.can_be_added), "reached") for each in inside)


def _spans(question: Question) -> Iterator[tuple[Interval, Choice]]:
    """Each with the period that it ends in."""
    at, base, line = question.assertion.at, question.assertion.base, question.line
    if at and at.interval:
        ends = [(at.interval, each) for each in choices(line, question.assertion, question.today)[:1]]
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
