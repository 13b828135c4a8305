"""One place against another, and against all the others of a group."""

from collections.abc import Iterator
from dataclasses import replace

from teller.statistics.calculations import Outcome, Plotted
from teller.statistics.lines import Line, Point, difference, joined, percent_change
from teller.statistics.moves import sign_of
from teller.statistics.numbers import shown, with_unit
from teller.statistics.periods import Choice, choices, within
from teller.statistics.sums import Question, Sum, order_slack
from teller.statistics.tolerance import judged

_NEARLY_ALL, _SMALL_GROUP, _LARGE_GROUP = 0.7, 10, 50
_SHOWN = 7
_OF_A_TOTAL = 0.95


def comparison(question: Question) -> Iterator[Sum]:
    for rival in question.rivals.values():
        for target in _targets(question):
            if theirs := _same_period(rival, target):
                for found in _compared(question, target, theirs):
                    yield replace(found, is_fair=target.is_fair, rival=rival)


def _targets(question: Question) -> list[Choice]:
    found = choices(question.line, question.assertion, question.today)
    # The other places may not have the newest period yet.
    kept = [each for each in found if each.way != "behind"]
    shared = [
        each
        for each in found
        if sum(each.point.period in line.points for line in question.rivals.values())
        >= _NEARLY_ALL * len(question.rivals)
    ]
    if shared and not any(each in shared for each in kept):
        return [replace(shared[0], is_fair=True, way="as published")]
    return kept


def _same_period(line: Line, target: Choice) -> Point | None:
    if target.point.period in line.points and not target.way.startswith(("mean", "total")):
        return line.points[target.point.period]
    return next((each.point for each in within(line, target.point.period) if each.way == target.way), None)


def _compared(question: Question, target: Choice, theirs: Point) -> Iterator[Sum]:
    assertion, line, ours = question.assertion, question.line, target.point
    amount, side, slack = assertion.amount, assertion.direction, order_slack(line, target)
    gap, relative = difference(theirs, ours), percent_change(theirs, ours)
    both = " against ".join(with_unit(each.value, line.scale, line.unit) for each in (ours, theirs))
    word = {1: "higher", -1: "lower", 0: "the same"}[sign_of(gap.value)]
    if amount is None:
        outcome: Outcome = (
            "agrees" if side * gap.value > 0 else "differs" if -side * gap.value > slack else "undecided"
        )
        yield Sum(outcome, gap, both, line.unit, line, differs_in="direction")
        return
    if amount.kind == "times" and relative and ours.value:
        ratio = ours.value / theirs.value
        step = f"{shown(ours.value)} ÷ {shown(theirs.value)} = {shown(ratio, 3)}"
        worked = ratio**side
        outcome = judged(amount.loosely, worked, worked * (3 * ours.doubt + slack / ours.value))
        result = joined(ours.period, ratio, 0.0, [ours, theirs], step)
        yield Sum(outcome, result, f"{shown(ratio, 3)} times: {both}", "times", line)
    if question.amount:
        outcome = judged(question.amount, side * gap.value, slack + gap.rounding)
        yield Sum(outcome, gap, f"{shown(abs(gap.value), 4)} {word}: {both}", line.unit, line)
    if amount.kind == "%" and relative:
        outcome = judged(amount, side * relative.value, 100 * slack / theirs.value + relative.rounding)
        yield Sum(outcome, relative, f"{shown(abs(relative.value), 3)}% {word}: {both}", "%", line)


def rank(question: Question) -> Iterator[Sum]:
    line, side = question.line, question.assertion.direction
    for target in _targets(question):
        ours = target.point
        theirs = ((each.place or "", _same_period(each, target)) for each in question.rivals.values())
        others = [(name, point) for name, point in theirs if point]
        if not others:
            continue
        table = sorted([(line.place or "", ours), *others], key=lambda each: -side * each[1].value)
        position = 1 + sum(side * (each.value - ours.value) > 0 for _, each in others)
        top = [each for n, each in enumerate(table) if n < _SHOWN or each[1] is ours]
        listed = "; ".join(f"{name} {shown(each.value, 5)}" for name, each in top)
        step = f"In order, for {ours.period.label}: {listed}. "
        step += f"{line.place} is {_ordinal(position)} of {len(table)}"
        stated = f"{'highest' if side > 0 else 'lowest'} of {len(table)}"
        stated = f"{_ordinal(position)} {stated}, with {table[0][0]} first" if position > 1 else stated
        stated = f"{line.place} {stated}"
        lacking = f"Of {question.places_ranked} places, {len(table)} have a figure for {ours.period.label}."
        yield Sum(
            _ranked(question, target, [each for _, each in others], position),
            joined(ours.period, position, 0.0, [each for _, each in top], step),
            stated,
            "rank",
            line,
            target.is_fair,
            ranking=tuple(Plotted(name, each.period.end, each.value, each is ours) for name, each in top),
            notes=(lacking,) if len(table) < question.places_ranked else (),
        )


def _ranked(question: Question, target: Choice, others: list[Point], position: int) -> Outcome:
    """A place with no figure could be anywhere in the order, and lists of the world's countries differ."""
    claimed, size = question.assertion.count, question.places_ranked
    lacking = max(0, size - 1 - len(others))
    if position == claimed and lacking <= (0 if size <= _SMALL_GROUP else (1 - _NEARLY_ALL) * size):
        return "agrees"
    is_of_parts = question.line.can_be_added and not any(key.isupper() for key in question.rivals)
    # A place that is as large as all the others together may be their total.
    values = [each.value for each in (*others, target.point)]
    if is_of_parts and len(values) > 2 and max(values[:-1]) >= _OF_A_TOTAL * (sum(values) - max(values)):
        return "undecided"
    leads = [question.assertion.direction * (each.value - target.point.value) for each in others]
    slack = order_slack(question.line, target)
    best, worst = 1 + sum(each > slack for each in leads), 1 + sum(each >= -slack for each in leads) + lacking
    return (
        "differs"
        if best > claimed + (claimed > 1 and size > _LARGE_GROUP) or worst < claimed
        else "undecided"
    )


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
