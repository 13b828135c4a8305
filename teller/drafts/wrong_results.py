"""Shares, totals, differences and rates that the figures given for them do not bear out."""

import math
from collections.abc import Iterator

from teller.drafts.leeway import HUNDRED, ONE, Leeway, as_result, exactly, is_a_slip, leeway
from teller.drafts.wrong_changes import wrong_change
from teller.text.sums.changes import Change
from teller.text.sums.differences import Difference
from teller.text.sums.outline import Amount, Outline
from teller.text.sums.rates import Average, Product
from teller.text.sums.results import Fault, number, opening, opposite_of, percentage, written_like
from teller.text.sums.shares import Share
from teller.text.sums.totals import Remainder, Total

# A result that is out by more than this factor was probably worked out from other figures.
_WIDEST_SLIP, _WIDEST_SLIP_IN_A_TOTAL = 4, 1.6
_PLAIN_COMPARISONS = ("above", "below", "more", "less", "fewer", "higher", "lower", "older", "younger")
_A_LITTLE = Leeway(0.99, 1.01)


def wrong_share(found: Share, outline: Outline) -> Fault | None:
    part, whole, share = leeway(found.part), leeway(found.whole), found.share
    readings = [part / whole]
    if found.is_loose:
        readings += [ONE - part / whole, part / (part + whole), whole / (part + whole)]
    readings += [leeway(each) / whole for each in _rivals(outline, found.part, found.whole, share)]
    if any((each * HUNDRED).meets(as_result(share)) for each in readings):
        return None
    right = percentage(100 * found.part.face / found.whole.face)
    return (
        share,
        right,
        f"{opening(found.part)} out of {found.whole.wording} is {right}, not {share.wording}.",
    )


def wrong_total(found: Total) -> Fault | None:
    total, parts = found.total, found.parts
    added, allowed, face = (
        sum(map(leeway, parts), exactly(0)),
        leeway(total),
        sum(each.face for each in parts),
    )
    if added.meets(allowed) or (not found.is_complete and added.low <= allowed.high):
        return None
    if found.is_loose:
        is_of_the_rest = len(parts) > 2 and any(math.isclose(face - each.face, total.face) for each in parts)
        if is_of_the_rest or not is_a_slip(total.face, face, _WIDEST_SLIP_IN_A_TOTAL):
            return None
    right, working = written_like(total, face), " + ".join(written_like(each, each.face) for each in parts)
    link = "not" if found.is_complete else "which is more than"
    return total, right, f"The parts come to {right} ({working}), {link} {_within_a_sentence(total)}."


def wrong_remainder(found: Remainder) -> Fault | None:
    whole, taken, left = found.whole, found.taken, found.left
    rest = whole.face - taken.face
    if (leeway(whole) - leeway(taken)).meets(leeway(left)) or not is_a_slip(left.face, rest, 2):
        return None
    right = written_like(left, rest)
    return (
        left,
        right,
        f"{opening(whole)} less {_within_a_sentence(taken)} leaves {right}, not {left.wording}.",
    )


def wrong_difference(found: Difference, outline: Outline) -> Fault | None:
    one, other, size, way = found.one, found.other, found.size, found.way
    if size.kind in ("%", "times"):
        return wrong_change(Change(other, one, way, size), outline)
    allowed, apart = leeway(size), abs(one.face - other.face)
    if abs(leeway(one) - leeway(other)).meets(allowed):
        is_reversed = way and way.value * (one.face - other.face) < 0 and math.isclose(apart, size.face)
        if not (way and is_reversed and way.wording.lower() in _PLAIN_COMPARISONS):
            return None
        side = "more" if one.face > other.face else "less"
        return (
            way,
            opposite_of(way),
            f"{opening(one)} is {side} than {other.wording}, so “{way.wording}” is the wrong way round.",
        )
    if found.is_loose and (
        not is_a_slip(size.face, apart, _WIDEST_SLIP)
        or any(
            abs(leeway(rival) - leeway(end)).meets(allowed)
            for rival in _rivals(outline, one, other, size)
            for end in (one, other)
        )
    ):
        return None
    right = written_like(size, apart)
    ends = f"{_within_a_sentence(one)} and {other.wording}"
    return size, right, f"The difference between {ends} is {right}, not {size.wording}."


def wrong_product(found: Product) -> Fault | None:
    """The later of the rate and the total is taken to be the result."""
    rate, count, total = found.rate, found.count, found.total
    if (leeway(rate) * leeway(count) * _A_LITTLE).meets(leeway(total)) or count.value <= 0:
        return None
    if found.is_loose and not is_a_slip(total.face, rate.face * count.value, _WIDEST_SLIP):
        return None
    if (rate.sentence, rate.start) > (total.sentence, total.start):
        right = written_like(rate, total.face / count.value)
        return rate, right, f"{opening(total)} ÷ {number(count.value)} is {right}, not {rate.wording}."
    right = written_like(total, rate.face * count.value)
    return total, right, f"{number(count.value)} × {rate.wording} is {right}, not {total.wording}."


def wrong_average(found: Average) -> Fault | None:
    items, mean = found.items, found.mean
    allowed = leeway(mean) + Leeway(-mean.step / 2, mean.step / 2)
    if (sum(map(leeway, items), exactly(0)) / exactly(len(items))).meets(allowed):
        return None
    right = written_like(mean, sum(each.face for each in items) / len(items))
    listed = f"{', '.join(each.wording for each in items[:-1])} and {items[-1].wording}"
    return mean, right, f"The average of {listed} is {right}, not {mean.wording}."


def _rivals(outline: Outline, *read: Amount) -> Iterator[Amount]:
    """The other figures of the same sentences that could stand in place of the first of those read."""
    places = {(each.sentence, each.start) for each in read}
    for sentence in {each.sentence for each in read}:
        for each in outline.amounts[sentence]:
            if (each.sentence, each.start) not in places and each.is_like(read[0]):
                yield each


def _within_a_sentence(amount: Amount) -> str:
    return amount.wording.lower() if amount.start == 0 and amount.wording.istitle() else amount.wording
