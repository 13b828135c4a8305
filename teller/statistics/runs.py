"""A run of moves in one direction."""

from collections.abc import Iterator
from dataclasses import replace

from teller.statistics.calculations import Outcome
from teller.statistics.lines import Point, joined
from teller.statistics.numbers import shown
from teller.statistics.periods import Choice, choices
from teller.statistics.sums import Question, Sum, order_slack
from teller.text.intervals import months_between


def run(question: Question, *, of_signs: bool = False) -> Iterator[Sum]:
    """With `of_signs` the line is a rate of growth, and each of its figures is itself a move."""
    assertion, line = question.assertion, question.line
    for target in choices(line, assertion, question.today):
        now = target.point
        step = line.before(now)
        months = months_between(step.period.end, now.period.end) if step else 0
        if target.way not in ("as published", "last") or months != assertion.pace or not assertion.direction:
            continue
        if of_signs and (line.pace or max(months, line.usual_pace or 0)) != months:
            continue
        points, moves = [now], list[float]()
        while len(moves) <= assertion.count + 24 and (before := line.before(points[-1])):
            moves.append(assertion.direction * (points[-1].value - (0 if of_signs else before.value)))
            points.append(before)
            if moves[-1] < 0:
                break
        yield _run(
            question,
            replace(target, is_fair=target.is_fair or target.way == "last"),
            points[: len(moves)] if of_signs else points,
            moves,
        )


def _run(question: Question, target: Choice, points: list[Point], moves: list[float]) -> Sum:
    assertion, now = question.assertion, target.point
    count = next((n for n, each in enumerate(moves) if each <= 1e-9), len(moves))
    # A move may be hidden by rounding, or the run may go back beyond the series.
    most = len(moves) - 1 if moves[-1] < 0 else 10**6
    may_be_newer = target.drift and assertion.count in (1, count + 1)
    is_close = abs(count - assertion.count) <= 2
    may_be_revised = is_close and (
        now.doubt and min(map(abs, moves)) <= order_slack(question.line, replace(target, drift=0.0)) / 4
    )
    outcome: Outcome = "differs"
    if count == assertion.count or (assertion.is_at_least and count > assertion.count):
        outcome = "agrees"
    elif count <= assertion.count <= most or may_be_newer or may_be_revised:
        outcome = "undecided"
    used = points[: count + 2 - (len(points) == len(moves))][::-1]
    length = {1: "month", 3: "quarter", 12: "year"}[assertion.pace or 12]
    word = "rise" if assertion.direction > 0 else "fall"
    stated = (
        f"{count} {word}{'s' * (count != 1)} in a row, by {length}"
        if count
        else f"no {word} in {now.period.label}"
    )
    step = f"{', '.join(shown(each.value) for each in used)}: {stated}"
    return Sum(
        outcome,
        joined(now.period, count, 0.0, used, step),
        stated,
        f"{length}s",
        question.line,
        target.is_fair,
    )
