"""A change between two figures: by an amount, in per cent or in points, by a factor, or only up or down."""

from collections.abc import Iterator
from dataclasses import replace

from teller.statistics.calculations import CHOSEN_START
from teller.statistics.lines import PERCENT, Line, Point, difference, joined, percent_change
from teller.statistics.moves import MOVES, POINTS, by_an_amount, in_a_direction, in_words, sign_of
from teller.statistics.numbers import shown
from teller.statistics.periods import Choice, choices, earlier
from teller.statistics.sums import Question, Sum, slack_of
from teller.statistics.tolerance import judged

# Revisions move a change by more than they move a level: these multiply a level's doubt.
_OF_THE_CHANGE, _OF_THE_LEVEL = 3.0, 0.05
_MOST_PERIODS_BACK = 30


def change(question: Question) -> Iterator[Sum]:
    assertion, line = question.assertion, question.line
    is_chosen = assertion.base and assertion.base.is_long
    for target in _targets(question):
        for base in _bases(question, target) if assertion.amount or target.way != "behind" else ():
            for found in _between(question, base.point, target):
                is_noted = is_chosen and found.outcome == "agrees"
                notes = _chosen_start(line, base.point, target.point) if is_noted else ()
                yield replace(found, is_fair=base.is_fair and target.is_fair, notes=notes)


def _targets(question: Question) -> list[Choice]:
    """A population is often counted on its period's first day, so its change is up to the next period's."""
    assertion, line = question.assertion, question.line
    targets = choices(line, assertion, question.today)
    is_a_stock = line.adds_up is False and not line.is_rate and line.scale.kind in ("", "count")
    if not (targets and is_a_stock and assertion.is_dated) or assertion.base:
        return targets
    period = targets[0].point.period
    following = line.points.get(period.moved(period.months))
    return [*targets, Choice(following, assertion.amount is not None)] if following else targets


def _bases(question: Question, target: Choice) -> list[Choice]:
    assertion, point = question.assertion, target.point
    bases = list(earlier(question.line, target, assertion.base, question.today))
    if assertion.base:
        return bases
    # "Fell in May" is on April, though a fall on the year would spare it.
    if not assertion.amount:
        bases[1:] = [replace(each, is_fair=False) for each in bases[1:]]
    # "Has risen by 20%" may count from any year.
    if target.is_fair and not assertion.is_dated and (point.period.months >= 12 or not assertion.is_past):
        bases += [Choice(each, False) for each in question.line.all_before(point)[-_MOST_PERIODS_BACK:]]
    return bases


def _between(question: Question, before: Point, target: Choice) -> Iterator[Sum]:
    assertion, line, after = question.assertion, question.line, target.point
    gap, relative = difference(before, after), percent_change(before, after)
    revised = max(before.doubt, after.doubt) * (
        _OF_THE_CHANGE * abs(gap.value) + _OF_THE_LEVEL * abs(before.value)
    )
    slack = max(revised + target.drift, slack_of(line, target) * line.is_growth)
    scale = POINTS if line.scale.kind == "%" else line.scale
    if assertion.amount is None:
        # The least revision can part two rounded figures that were published as equal.
        slack += gap.rounding if revised and not assertion.direction else 0.0
        yield in_a_direction(question, gap, scale, slack, before.value)
        return
    if assertion.amount.kind == "times":
        yield from (
            [_factor(question, before, after, (slack + gap.rounding) / before.value)] if relative else []
        )
        return
    # Of a rate, "rose 2%" is often said for two points, and "inflation rose 2%" for its level.
    if question.amount:
        yield by_an_amount(question, gap, scale, slack, before.value)
    if assertion.amount.kind == "%" and relative:
        yield by_an_amount(question, relative, PERCENT, 100 * slack / before.value, before.value)
    if assertion.amount.kind == "%" and line.is_growth:
        yield by_an_amount(question, replace(after, rounding=0.0), PERCENT, slack)
    if assertion.is_yearly and relative:
        yield from _each_year(question, before, after, slack)


def _each_year(question: Question, before: Point, after: Point, slack: float) -> Iterator[Sum]:
    years = round((after.period.end - before.period.end).days / 365.25, 1)
    if years < 2:
        return
    if question.assertion.is_percent:
        value, scale, slack = (
            100 * ((after.value / before.value) ** (1 / years) - 1),
            PERCENT,
            100 * slack / before.value,
        )
        step = f"({shown(after.value)} ÷ {shown(before.value)}) to the power of 1/{shown(years)}, less 1 = "
        step += f"{shown(value, 3)}% a year"
    elif question.amount:
        value, scale = (after.value - before.value) / years, question.line.scale
        step = f"({shown(after.value)} − {shown(before.value)}) ÷ {shown(years)} years = {shown(value, 4)}"
    else:
        return
    yield by_an_amount(
        question, joined(after.period, value, 0.0, [before, after], step), scale, slack / years
    )


def _factor(question: Question, before: Point, after: Point, slack: float) -> Sum:
    amount, ratio = question.assertion.amount, after.value / before.value
    assert amount
    amount = amount.loosely
    is_division = question.assertion.direction < 0 and amount.value > 1
    worked = 1 / ratio if is_division and ratio else ratio
    outcome = judged(amount, worked, slack)
    # "Doubled" is said of somewhat more, and "rose three times" of adding three times as much.
    if outcome == "differs" and amount.hedge == "about" and 0 < worked - amount.value <= 1 < amount.value:
        outcome = "undecided"
    step = f"{shown(after.value)} ÷ {shown(before.value)} = {shown(ratio, 3)}"
    stated = f"{shown(ratio, 3)} times" if ratio >= 2 else in_words(100 * ratio - 100, PERCENT, "%")
    claimed_at = before.value / amount.value if is_division else before.value * amount.value
    result = joined(after.period, ratio, 0.0, [before, after], step)
    return Sum(outcome, result, stated, "times", question.line, claimed_at=claimed_at)


def _chosen_start(line: Line, before: Point, after: Point) -> tuple[str, ...]:
    """A note, if the change goes the other way from a start that is a period or two away."""
    run = [each for each in line.run_of(before) if each.period < after.period]
    at = next((n for n, each in enumerate(run) if each.period == before.period), None)
    went = sign_of(after.value - before.value)
    for other in (
        () if at is None else (run[n] for n in (at - 1, at + 1, at - 2, at + 2) if 0 <= n < len(run))
    ):
        if went and sign_of(after.value - other.value) == -went:
            return (
                f"{CHOSEN_START}: from {other.period.label} ({shown(other.value, 5)}) and not "
                f"{before.period.label} ({shown(before.value, 5)}), it is {MOVES[-went]}.",
            )
    return ()
