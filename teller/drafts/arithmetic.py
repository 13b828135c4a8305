"""Sums within a draft that do not hold, however its figures were rounded."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from teller.drafts.leeway import ONE, Leeway, exactly, leeway
from teller.drafts.records import DraftText, Problem, Problems
from teller.drafts.wrong_changes import wrong_change
from teller.drafts.wrong_results import (
    wrong_average,
    wrong_difference,
    wrong_product,
    wrong_remainder,
    wrong_share,
    wrong_total,
)
from teller.text.sums.changes import Change, changes_in
from teller.text.sums.day_spans import DaySpan, day_spans_in
from teller.text.sums.differences import Difference, differences_in
from teller.text.sums.equivalents import Restatement, restatements_in
from teller.text.sums.outline import Amount, Outline
from teller.text.sums.rates import Product, averages_in, products_in
from teller.text.sums.results import Fault, in_prose, opening, percentage, written_like
from teller.text.sums.shares import Share, divisions_in, shares_in
from teller.text.sums.spans import Span, spans_in
from teller.text.sums.totals import Total, remainders_in, totals_in
from teller.text.sums.triples import Sum, triples_in

_COMMON_YEAR = 2001
# A conversion is often rounded twice: "1,000 miles (1,500 km)".
_ROUNDING_OF_A_CONVERSION = 0.08
# Units that have several sizes, such as the imperial gallon and the short ton, against the size assumed.
_OTHER_SIZES = {
    "gallon": Leeway(1, 1.201),
    "pint": Leeway(0.832, 1),
    "ton": Leeway(0.907, 1.017),
    "ounce": Leeway(1, 1.098),
}


def arithmetic_problems(draft: DraftText, today: date) -> Problems:
    problems: Problems = {}
    for amount, stated, words in filter(
        None, _faults(Outline([each.text for each in draft.sentences]), today)
    ):
        known = problems.setdefault(amount.sentence, [])
        if all(each.end <= amount.start or amount.end <= each.start for each in known):
            in_words = in_prose(words, amount)
            known.append(Problem("arithmetic", amount.wording, stated, amount.start, amount.end, in_words))
    return {at: sorted(problems[at], key=lambda each: each.start) for at in sorted(problems)}


def _faults(outline: Outline, today: date) -> Iterator[Fault | None]:
    """The surest readings come first, since only the first fault in a figure is reported."""
    years = {int(each.value) for amounts in outline.amounts for each in amounts if each.kind == "date"}
    for reader in (differences_in, changes_in, shares_in, totals_in, products_in, triples_in):
        yield from (_wrong_sum(each, outline) for each in reader(outline))
    yield from map(wrong_remainder, remainders_in(outline))
    yield from map(wrong_average, averages_in(outline))
    yield from map(_over_the_whole, divisions_in(outline))
    yield from map(_wrong_restatement, restatements_in(outline))
    yield from (_wrong_span(each, today, years) for each in spans_in(outline))
    yield from map(_wrong_day_span, day_spans_in(outline))


def _wrong_sum(found: Sum, outline: Outline) -> Fault | None:
    match found:
        case Change():
            return wrong_change(found, outline)
        case Difference():
            return wrong_difference(found, outline)
        case Share():
            return wrong_share(found, outline)
        case Total():
            return wrong_total(found)
        case Product():
            return wrong_product(found)


def _over_the_whole(shares: list[Amount]) -> Fault | None:
    if sum(leeway(each).low for each in shares) <= 100:
        return None
    added, working = sum(each.face for each in shares), " + ".join(each.wording for each in shares)
    left = 100 - added + shares[-1].value
    words = f"These shares of one whole come to {percentage(added)} ({working}), which is over 100%."
    return shares[-1], f"at most {percentage(left)}" if left > 0 else f"{percentage(added)} in all", words


def _wrong_restatement(found: Restatement) -> Fault | None:
    one, other = found.one, found.other
    if one.kind == "%":
        if leeway(one).meets(leeway(other)):
            return None
        words = f"{opening(other)} would be about {percentage(other.value)}, but the figure is {one.wording}."
        return other, one.wording, words
    given, allowed = (
        leeway(each, _ROUNDING_OF_A_CONVERSION) * _OTHER_SIZES.get(each.unit.name if each.unit else "", ONE)
        for each in (one, other)
    )
    # A temperature may be a level or a difference, and only a level is counted from its scale's zero.
    factor, zero = {"celsius": (1.8, 32.0), "fahrenheit": (1 / 1.8, -32 / 1.8)}.get(one.kind, (1.0, 0.0))
    converted = given * exactly(factor) * Leeway(0.99, 1.01)
    if converted.meets(allowed) or (converted + exactly(zero)).meets(allowed):
        return None
    right = written_like(other, one.face * factor + zero)
    return other, right, f"{opening(one)} is {right}, not {other.wording}."


def _wrong_span(found: Span, today: date, years_named: set[int]) -> Fault | None:
    """A span may be a year out either way, by the months or by counting both ends."""
    if found.is_ahead:
        found = replace(found, first=today.year, last=found.first)
    length, last = found.length, found.last or today.year
    allowed = leeway(length) * exactly(found.years / length.size) - exactly(found.age_at_first)
    if allowed.meets(Leeway(last - found.first - 1, last - found.first + 1)) or last < found.first:
        return None
    written_in = round(found.first + length.value * found.years) - found.age_at_first
    if not found.last and written_in < last and {written_in - 1, written_in} & years_named - {found.first}:
        return None  # an old story
    if found.age_at_first:
        age = str(found.age_at_first + last - found.first)
        words = (
            f"Someone who was {found.age_at_first} in {found.first} is {age} in {last}, not {length.wording}."
        )
        return length, age, words
    years = f"{last - found.first} years"
    end = last if found.last else f"this year, {last},"
    right = years if length.kind == "time" else str(last - found.first)
    return length, right, f"From {found.first} to {end} is {years}, not {length.wording}."


def _wrong_day_span(found: DaySpan) -> Fault | None:
    """A span may be a day out either way, by how its ends are counted, and may hold 29 February."""
    one, other = (date(_COMMON_YEAR, each.month, 1).toordinal() + each.day for each in found.days)
    apart, length = abs(one - other), found.length
    leap_day = any(each.month <= 2 for each in found.days) and any(each.month > 2 for each in found.days)
    allowed = leeway(length) / exactly(24)
    if any(allowed.meets(Leeway(days - 1, days + 1 + leap_day)) for days in (apart, 365 - apart)):
        return None
    right = f"{min(apart, 365 - apart, key=lambda days: abs(days - length.face / 24))} days"
    return (
        length,
        right,
        f"{found.wordings[0]} and {found.wordings[1]} are {right} apart, not {length.wording}.",
    )
