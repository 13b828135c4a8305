"""The change in something of which only the rate of growth is held, such as prices from inflation."""

import math
from collections.abc import Iterator
from dataclasses import replace

from teller.statistics.lines import PERCENT, Point, joined
from teller.statistics.moves import by_an_amount, in_a_direction
from teller.statistics.numbers import shown
from teller.statistics.periods import Choice, choices
from teller.statistics.sums import Question, Sum, slack_of
from teller.statistics.tolerance import judged
from teller.text.intervals import Interval, months_between
from teller.text.statistical.times import Time


def compounded(question: Question) -> Iterator[Sum]:
    assertion, line = question.assertion, question.line
    for target in choices(line, assertion, question.today):
        period = target.point.period
        pace = line.pace or max(period.months, line.usual_pace or 0)
        is_known = line.pace or pace == 12
        if (target.way in ("mean", "last", "middle") and pace != 12) or (
            target.way == "behind" and not assertion.amount
        ):
            continue
        months = _months_since(assertion.base, period) if assertion.base else pace
        earlier = [line.points.get(period.moved(-back)) for back in range(pace, months, pace)]
        if months <= 0 or months % pace or None in earlier:
            continue
        # With no base, "prices rose 0.3% in May" may be on the month, and "have risen 20%" over many years.
        is_usual = assertion.is_dated if period.months == 12 else pace == line.usual_pace != 12
        for found in _over(question, [*filter(None, reversed(earlier)), target.point], target, pace):
            yield replace(
                found, is_fair=target.is_fair, may_accuse=bool(is_known and (assertion.base or is_usual))
            )


def _months_since(base: Time, period: Interval) -> int:
    if base.interval is None:
        return base.months_back
    if base.interval.months > period.months:
        return 12 * (period.end.year - base.interval.end.year)
    return months_between(base.interval.end, period.end)


def _over(question: Question, rates: list[Point], target: Choice, pace: int) -> Iterator[Sum]:
    assertion, last = question.assertion, rates[-1]
    factor = math.prod(1 + each.value / 100 for each in rates)
    slack = slack_of(question.line, target) * len(rates) ** 0.5
    total = replace(last, rounding=0.0)
    if len(rates) > 1:
        terms = " × ".join(shown(1 + each.value / 100, 6) for each in rates)
        step = f"{terms} = {shown(factor, 4)}, which is {shown(100 * factor - 100, 3)}%"
        total = joined(last.period, 100 * factor - 100, sum(each.rounding for each in rates), rates, step)
    if assertion.amount is None:
        yield in_a_direction(question, total, PERCENT, slack, 0.0)
    elif assertion.amount.kind == "times":
        outcome = judged(assertion.amount.loosely, factor, slack / 100)
        yield Sum(outcome, replace(total, value=factor), f"{shown(factor, 3)} times", "times", question.line)
    elif assertion.amount.kind == "%":
        claimed_at = assertion.direction * abs(assertion.amount.value) if len(rates) == 1 else None
        yield replace(by_an_amount(question, total, PERCENT, slack), claimed_at=claimed_at)
        # The United States gives a quarter's growth at a yearly rate.
        if factor > 0 and (assertion.is_yearly if len(rates) > 1 else pace == 3):
            power = 12 / (pace * len(rates))
            yearly = 100 * factor**power - 100
            step = (
                f"{shown(factor, 5)} to the power of {shown(power, 3)}, less 1 = {shown(yearly, 3)}% a year"
            )
            result = joined(last.period, yearly, last.rounding * max(1, power), [total], step)
            found = by_an_amount(question, result, PERCENT, slack)
            yield (
                found
                if assertion.is_yearly
                else replace(found, outcome="undecided" if found.outcome == "agrees" else found.outcome)
            )
