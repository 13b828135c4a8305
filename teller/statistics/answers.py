"""One assertion, put to every series that it may mean. It is contradicted only if every reading fails."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from teller.statistics import changes, growth, levels, ranks, records
from teller.statistics.calculations import WORST_FIRST, Outcome
from teller.statistics.figures import Figures
from teller.statistics.lines import Line, together
from teller.statistics.matching import Match, Related, matches_for
from teller.statistics.places import Surroundings, rivals_of
from teller.statistics.sums import Question, Sum
from teller.statistics.tolerance import in_unit, is_exact
from teller.statistics.views import View, views_of
from teller.text.intervals import months_later
from teller.text.statistical.assertions import CHANGES, Assertion
from teller.text.statistical.words import counts_events

_MOST_MATCHES = 40
_PART_OF_A_TOLL = 5
_NEWS_WITHIN_MONTHS = 15
_FAR_APART = 50


@dataclass(frozen=True)
class Answer:
    assertion: Assertion
    outcome: Outcome | None = None
    """None when no series has a say."""
    shown: Sum | None = None
    related: Related | None = None


def answer(assertion: Assertion, around: Surroundings, today: date, figures: Figures) -> Answer:
    matches, related = matches_for(assertion.subject, around, figures.catalogue)
    sums: list[Sum] = []
    for match in sorted(matches, key=lambda each: (not each.is_firm, -each.score))[:_MOST_MATCHES]:
        found = [
            each
            for each in _sums(assertion, match, around, today, figures)
            if _is_of_its_time(assertion, each, around, today)
        ]
        sums += found
        why = "The claim may mean something else." if found else ""
        if not around.is_news or (match.is_firm and not found):
            related.append(Related(match.indicator, match.place.key, why, -match.is_firm))
    if not any(each.is_firm for each in matches):
        sums += _of_a_pair(assertion, around, today, figures)
    outcome, shown = _weighed(assertion, sums)
    nearest = None if shown else min(related, key=lambda each: each.distance, default=None)
    return Answer(assertion, outcome, shown, nearest)


def _is_of_its_time(assertion: Assertion, found: Sum, around: Surroundings, today: date) -> bool:
    """With no period, the day's news is not about old figures, nor inflation or "falls" about whole years."""
    period = found.result.period
    if assertion.is_dated or (assertion.at and assertion.at.months_back):
        return True
    if around.is_news and period.months >= 12 and found.line.is_growth and not assertion.base:
        return False
    is_short_move = assertion.operation == "direction" and not (assertion.base or assertion.is_implied)
    if (
        is_short_move
        and around.is_news
        and (period.months >= 12 or months_later(period.end, 2 * period.months) < today)
    ):
        return False
    return not (around.is_news and found.is_fair and months_later(period.end, _NEWS_WITHIN_MONTHS) < today)


def _weighed(assertion: Assertion, sums: Sequence[Sum]) -> tuple[Outcome | None, Sum | None]:
    """One reading bears out a figure. With no figure to vouch for it, no other series may say otherwise."""
    firm = [each for each in sums if each.is_fair and each.may_accuse]
    accusing = [each for each in firm if each.outcome == "differs"]
    if agreeing := next((each for each in sums if each.is_fair and each.outcome == "agrees"), None):
        others = [each for each in accusing if each.cited != agreeing.cited]
        if others and not assertion.amount:
            return "undecided", _noting(agreeing, others[0])
        rival = next((each for each in others if each.result.period == agreeing.result.period), None)
        return "agrees", _noting(agreeing, rival)
    if accusing and all(each.outcome == "differs" for each in sums):
        return "differs", _nearest(accusing)
    if firm:
        sparing = min(sums, key=lambda each: -WORST_FIRST.index(each.outcome))
        return "undecided", _noting(firm[0], sparing if sparing.outcome != firm[0].outcome else None)
    return None, None


def _nearest(accusing: Sequence[Sum]) -> Sum:
    """Of a year's total and its monthly mean, the one that the claim is more likely to have meant."""
    first = accusing[0]
    alike = [
        each
        for each in accusing
        if each.cited == first.cited and len(each.result.used) == len(first.result.used) > 2
    ]
    return min(alike, key=lambda each: abs(each.result.value - (each.claimed_at or 0)), default=first)


def _noting(shown: Sum, other: Sum | None) -> Sum:
    if other is None:
        return shown
    used = sorted(known.observation.period for _, known in other.result.used)
    periods = " to ".join(dict.fromkeys([used[0].label, used[-1].label]))
    source = other.result.cells[0].source
    note = f"Another reading gives {other.stated}: {other.line.name}, {periods} ({source})."
    return replace(shown, notes=(*shown.notes, note))


def _sums(
    assertion: Assertion, match: Match, around: Surroundings, today: date, figures: Figures
) -> Iterator[Sum]:
    place = match.place.key
    rivals, size = rivals_of(assertion, place, match.indicator, today.year)
    if assertion.rival is not None and (not rivals or assertion.base):
        return
    is_of_its_table = bool(match.indicator.labels) and not around.is_news
    for view in views_of(assertion, match, {place, *rivals}, figures):
        if (line := view.lines.get(place)) and line.points:
            others = {key: each for key, each in view.lines.items() if key in rivals}
            amount = in_unit(assertion.amount, line.scale)
            question = Question(assertion, line, today, amount, others, size, is_of_its_table)
            for found in _worked(question, is_firm=match.is_firm and view.is_firm):
                yield replace(found, may_accuse=found.may_accuse and view.may_accuse)


def _of_a_pair(assertion: Assertion, around: Surroundings, today: date, figures: Figures) -> Iterator[Sum]:
    """ "Wind and solar make 12%" adds the two. That each alone does is far-fetched, but spares the claim."""
    subject = assertion.subject
    if not subject.pair or assertion.rival is not None:
        return
    sides: list[list[Line]] = []
    for left_out in subject.pair:
        words = tuple(each for each in subject.words if each.key != left_out)
        one = replace(
            assertion, subject=replace(subject, words=words, borrowed=subject.borrowed - {left_out})
        )
        matches = [each for each in matches_for(one.subject, around, figures.catalogue)[0] if each.is_firm]
        views: Iterator[View] = (
            view for each in matches for view in views_of(one, each, [each.place.key], figures)
        )
        sides.append([line for view in views for line in view.lines.values() if view.is_firm])
    for line in (each for one in sides[0] for other in sides[1] if (each := together(other, one))):
        yield from _worked(
            Question(assertion, line, today, in_unit(assertion.amount, line.scale)), is_firm=True
        )
    each_alone = [
        [
            found
            for line in side
            for found in _worked(
                Question(assertion, line, today, in_unit(assertion.amount, line.scale)), is_firm=True
            )
            if found.outcome != "differs"
        ]
        for side in sides
    ]
    if all(each_alone):
        yield replace(each_alone[0][0], is_fair=False)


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
        return records.run(question, of_signs=is_from_growth)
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
