"""Every way of working out an assertion from a series that matches it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from teller.statistics import changes, growth, levels, ranks, records, runs
from teller.statistics.figures import Figures
from teller.statistics.lines import Line, together
from teller.statistics.matching import Match, matches_for
from teller.statistics.places import Surroundings, rivals_of
from teller.statistics.sums import Question, Sum
from teller.statistics.tolerance import in_unit, is_exact
from teller.statistics.views import views_of
from teller.text.intervals import months_later
from teller.text.statistical.assertions import CHANGES, Assertion
from teller.text.statistical.words import counts_events

_PART_OF_A_TOLL = 5
_NEWS_WITHIN_MONTHS = 15
_FAR_APART = 50


def sums_for(
    assertion: Assertion, match: Match, around: Surroundings, today: date, figures: Figures
) -> Iterator[Sum]:
    place = match.place.key
    rivals, size = rivals_of(assertion, place, match.indicator, today.year)
    if assertion.rival is not None and (not rivals or assertion.base):
        return
    is_of_its_table = bool(match.indicator.labels) and not around.is_news
    for view in views_of(assertion, match, {place, *rivals}, figures):
        if (line := view.lines.get(place)) and line.points and not (match.is_faint and len(line.points) > 2):
            others = {key: each for key, each in view.lines.items() if key in rivals}
            amount = in_unit(assertion.amount, line.scale)
            question = Question(assertion, line, today, amount, others, size, is_of_its_table)
            for found in _worked(question, is_firm=match.is_firm and view.is_firm):
                if _is_of_its_time(assertion, found, around, today):
                    yield replace(found, may_accuse=found.may_accuse and view.may_accuse)


def sums_of_a_pair(
    assertion: Assertion, around: Surroundings, today: date, figures: Figures
) -> Iterator[Sum]:
    """ "Wind and solar make 12%" adds the two. That each alone does is far-fetched, but spares the claim."""
    if not assertion.subject.pair or assertion.rival is not None:
        return

    def sums(lines: Iterable[Line | None]) -> list[Sum]:
        questions = (
            Question(assertion, line, today, in_unit(assertion.amount, line.scale)) for line in lines if line
        )
        return [found for each in questions for found in _worked(each, is_firm=True)]

    second, first = (list(_lines_without(key, assertion, around, figures)) for key in assertion.subject.pair)
    yield from sums(together(one, other) for one in first for other in second)
    alone = [[each for each in sums(side) if each.outcome != "differs"] for side in (first, second)]
    if all(alone):
        yield replace(alone[0][0], is_fair=False)


def _lines_without(key: str, assertion: Assertion, around: Surroundings, figures: Figures) -> Iterator[Line]:
    words = tuple(each for each in assertion.subject.words if each.key != key)
    subject = replace(assertion.subject, words=words, borrowed=assertion.subject.borrowed - {key})
    for match in matches_for(subject, around, figures.catalogue)[0]:
        views = views_of(replace(assertion, subject=subject), match, [match.place.key], figures)
        yield from (line for view in views if match.is_firm and view.is_firm for line in view.lines.values())


def _worked(question: Question, *, is_firm: bool) -> Iterator[Sum]:
    assertion = question.assertion
    may_bear_out = is_firm or is_exact(assertion.amount) or assertion.is_implied
    for found in _operation(question):
        may_accuse = found.may_accuse and is_firm and not _may_be_another_count(question, found)
        yield replace(found, is_fair=found.is_fair and may_bear_out, may_accuse=may_accuse)


def _operation(question: Question) -> Iterator[Sum]:
    assertion = question.assertion
    # The claim is about prices, say, and the series gives their inflation.
    is_from_growth = question.line.is_growth and not assertion.subject.is_growth
    if assertion.operation in CHANGES:
        is_of_the_rate = assertion.is_implied or (assertion.amount and assertion.amount.kind == "points")
        return (
            growth.compounded(question) if is_from_growth and not is_of_the_rate else changes.change(question)
        )
    if assertion.operation == "run":
        return runs.run(question, of_signs=is_from_growth)
    others = {"record": records.record, "rank": ranks.rank, "comparison": ranks.comparison}
    if assertion.operation in others:
        return others[assertion.operation](question)
    return levels.level(question) if question.amount else iter(())


def _may_be_another_count(question: Question, found: Sum) -> bool:
    """A toll may be of one event, and a figure of quite another size is of something else.

    Millions for billions is a slip, unless the series has no unit and may itself be in thousands.
    """
    assertion, line, amount = question.assertion, question.line, question.amount
    ratio = abs(amount.value / found.result.value) if amount and found.result.value else 1.0
    is_far = assertion.operation not in CHANGES and ratio and not 1 / _FAR_APART < ratio < _FAR_APART
    is_a_slip = line.scale.kind and any(0.8 < ratio / each < 1.25 for each in (1e-3, 1e3))
    if is_far and not is_a_slip and line.scale.kind != "%":
        return True
    if not (line.can_be_added and counts_events(assertion.subject.keys)):
        return False
    is_part = assertion.operation not in CHANGES and ratio < 1 / _PART_OF_A_TOLL
    return is_part or not (assertion.base or assertion.is_dated)


def _is_of_its_time(assertion: Assertion, found: Sum, around: Surroundings, today: date) -> bool:
    """With no period, the day's news is not about old figures, nor inflation or "falls" about whole years."""
    period = found.result.period
    if assertion.is_dated or (assertion.at and assertion.at.months_back):
        return True
    if around.is_news and period.months >= 12 and found.line.is_growth and not assertion.base:
        return False
    is_short_move = assertion.operation == "direction" and not (assertion.base or assertion.is_implied)
    if is_short_move and period.months >= 12 and (around.is_news or not assertion.is_past):
        return False
    if is_short_move and around.is_news and months_later(period.end, 2 * period.months) < today:
        return False
    return not (around.is_news and found.is_fair and months_later(period.end, _NEWS_WITHIN_MONTHS) < today)
