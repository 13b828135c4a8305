"""Sums within a draft that do not hold, however its figures were rounded."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from teller.drafts.leeway import Leeway, exactly, leeway
from teller.drafts.records import DraftText, Problem, Problems
from teller.text.sums.changes import Change, changes_in
from teller.text.sums.equivalents import Product, Restatement, products_in, restatements_in
from teller.text.sums.outline import Amount, Outline
from teller.text.sums.results import number, opposite_of, percentage, written_like
from teller.text.sums.spans import Span, spans_in
from teller.text.sums.wholes import Margin, Share, Total, divisions_in, margins_in, shares_in, totals_in

# The figure at fault, the right result, and the sum in words.
Fault = tuple[Amount, str, str]

_ONE, _HUNDRED = exactly(1), exactly(100)
# Two figures that are further apart than this are seldom of one thing.
_WIDEST_CHANGE = 50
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
        if all(each.start != amount.start for each in known):
            known.append(Problem("arithmetic", amount.wording, stated, amount.start, amount.end, words))
    return {at: sorted(problems[at], key=lambda each: each.start) for at in sorted(problems)}


def _faults(outline: Outline, today: date) -> Iterator[Fault | None]:
    years = {int(each.value) for amounts in outline.amounts for each in amounts if each.kind == "date"}
    yield from (_wrong_change(each, outline) for each in changes_in(outline))
    yield from map(_wrong_share, shares_in(outline))
    yield from map(_wrong_total, totals_in(outline))
    yield from map(_wrong_margin, margins_in(outline))
    yield from map(_over_the_whole, divisions_in(outline))
    yield from map(_wrong_restatement, restatements_in(outline))
    yield from map(_wrong_product, products_in(outline))
    yield from (_wrong_span(each, today, years) for each in spans_in(outline))


def _face(amount: Amount) -> float:
    return amount.value * amount.size


def _as_result(amount: Amount) -> Leeway:
    """A percentage may have been cut short and not rounded, as 12% from 12.8%."""
    allowed = leeway(amount)
    if amount.kind != "%" or amount.is_fraction:
        return allowed
    return Leeway(allowed.low, max(allowed.high, amount.value + 0.9 * amount.step))


def _wrong_change(change: Change, outline: Outline) -> Fault | None:
    """Nothing is said if another figure in the same sentences could be the end that was meant."""
    old, new = change.old, change.new
    if old.kind == "count" and not 1 / _WIDEST_CHANGE < _face(new) / _face(old) < _WIDEST_CHANGE:
        return None
    fault = _wrong_way(change) or _wrong_size(change)
    if not fault:
        return None
    for other in (*outline.amounts[new.sentence], *outline.amounts[old.sentence]):
        if other in (old, new, change.size) or not other.is_like(old) or other.value <= 0:
            continue
        readings = [replace(change, new=other)] * (not change.is_joined and other.start < new.start)
        readings += [replace(change, old=other), replace(change, new=other)] * bool(change.size)
        if any(not (_wrong_way(each) or _wrong_size(each)) for each in readings):
            return None
    return fault


def _wrong_way(change: Change) -> Fault | None:
    old, new, way = change.old, change.new, change.way
    if not (way and change.is_ordered) or way.value * (_face(new) - _face(old)) >= 0:
        return None
    if (old.hedge or new.hedge) and leeway(old).meets(leeway(new)):
        return None
    went, said = ("fall", "rise") if way.value > 0 else ("rise", "fall")
    return way, opposite_of(way), f"From {old.wording} to {new.wording} is a {went}, not a {said}."


def _wrong_size(change: Change) -> Fault | None:
    old, new, size = change.old, change.new, change.size
    if not size:
        return None
    if not change.is_ordered and change.way and change.way.value * (_face(new) - _face(old)) < 0:
        old, new = new, old
    if size.kind == "times":
        return _wrong_multiple(old, new, size, change)
    moved, gap = abs(leeway(new) - leeway(old)), abs(_face(new) - _face(old))
    opening = f"From {old.wording} to {new.wording} is a {'rise' if _face(new) >= _face(old) else 'fall'} of"
    points = f"{number(gap)} percentage point{'' if round(gap, 6) == 1 else 's'}"
    share = 100 * gap / _face(old)
    if size.kind != "%":
        if moved.meets(leeway(size)):
            return None
        right = points if old.kind == "%" else written_like(size, gap)
        return size, right, f"{opening} {right}, not {size.wording}."
    allowed = _as_result(size)
    if (abs(leeway(new) / leeway(old) - _ONE) * _HUNDRED).meets(allowed) and not _has_wrong_base(
        old, new, size
    ):
        return None
    if old.kind != "%":
        working = f"{written_like(old, gap)} ÷ {written_like(old, _face(old))}"
        return size, percentage(share), f"{opening} {percentage(share)} ({working}), not {size.wording}."
    right = points if moved.meets(leeway(size)) else percentage(share)
    return size, right, f"{opening} {points}, which is {percentage(share)}, not {size.wording}."


def _has_wrong_base(old: Amount, new: Amount, size: Amount) -> bool:
    """Whether the change was divided by the new figure, as in "from 400 to 500, a rise of 20%"."""
    gap = 100 * abs(_face(new) - _face(old))
    is_plain = not (old.hedge or new.hedge or size.hedge or size.is_fraction or old.kind == "%")
    return is_plain and abs(gap / _face(new) - size.value) < 0.05 and abs(gap / _face(old) - size.value) >= 4


def _wrong_multiple(old: Amount, new: Amount, size: Amount, change: Change) -> Fault | None:
    is_halving = size.value < 1
    allowed = leeway(replace(size, value=1 / size.value) if is_halving else size)
    ratio = leeway(new) / leeway(old)
    if change.way:
        allowed += Leeway(0, 1)  # "three times higher" is said of three times as high, and of four times
    is_inverse = is_halving or bool(change.way and change.way.value < 0)
    readings = [_ONE / ratio if is_inverse else ratio, *([] if change.is_ordered else [ratio, _ONE / ratio])]
    if any(each.meets(allowed) for each in readings):
        return None
    times = _face(new) / _face(old)
    right = f"{number(times)} times" if times >= 1 else f"a fall of {percentage(100 - 100 * times)}"
    ending = f"{right} as much" if times >= 1 else right
    return size, right, f"From {old.wording} to {new.wording} is {ending}, which is not “{size.wording}”."


def _wrong_share(found: Share) -> Fault | None:
    part, whole, share = found.part, found.whole, found.share
    if (leeway(part) / leeway(whole) * _HUNDRED).meets(_as_result(share)):
        return None
    right = percentage(100 * _face(part) / _face(whole))
    return share, right, f"{_opening(part)} out of {whole.wording} is {right}, not {share.wording}."


def _wrong_total(found: Total) -> Fault | None:
    added, allowed = sum(map(leeway, found.parts), exactly(0)), leeway(found.total)
    if added.meets(allowed) or (not found.is_complete and added.low <= allowed.high):
        return None
    right = written_like(found.total, sum(map(_face, found.parts)))
    working = " + ".join(written_like(each, _face(each)) for each in found.parts)
    link = "not" if found.is_complete else "which is more than"
    return found.total, right, f"The parts come to {right} ({working}), {link} {found.total.wording.lower()}."


def _wrong_margin(found: Margin) -> Fault | None:
    lost, won = sorted((found.won, found.lost), key=_face)
    if abs(leeway(won) - leeway(lost)).meets(leeway(found.margin)):
        return None
    right = written_like(found.margin, _face(won) - _face(lost))
    words = f"The margin is {right} ({number(won.value)} − {number(lost.value)}), not {found.margin.wording}."
    return found.margin, right, words


def _over_the_whole(shares: list[Amount]) -> Fault | None:
    if sum(leeway(each).low for each in shares) <= 100:
        return None
    added, working = sum(map(_face, shares)), " + ".join(each.wording for each in shares)
    left = 100 - added + shares[-1].value
    words = f"These shares of one whole come to {percentage(added)} ({working}), which is over 100%."
    return shares[-1], f"at most {percentage(left)}" if left > 0 else f"{percentage(added)} in all", words


def _wrong_restatement(found: Restatement) -> Fault | None:
    one, other = found.one, found.other
    if one.kind == "%":
        if leeway(one).meets(leeway(other)):
            return None
        words = (
            f"{_opening(other)} would be about {percentage(other.value)}, but the figure is {one.wording}."
        )
        return other, one.wording, words
    given, allowed = (
        leeway(each, _ROUNDING_OF_A_CONVERSION) * _OTHER_SIZES.get(each.unit.name if each.unit else "", _ONE)
        for each in (one, other)
    )
    # A temperature may be a level or a difference, and only a level is counted from its scale's zero.
    factor, zero = {"celsius": (1.8, 32.0), "fahrenheit": (1 / 1.8, -32 / 1.8)}.get(one.kind, (1.0, 0.0))
    converted = given * exactly(factor) * Leeway(0.99, 1.01)
    if converted.meets(allowed) or (converted + exactly(zero)).meets(allowed):
        return None
    right = written_like(other, _face(one) * factor + zero)
    return other, right, f"{_opening(one)} is {right}, not {other.wording}."


def _wrong_product(found: Product) -> Fault | None:
    rate, count, total = found.rate, found.count, found.total
    if (leeway(rate) * leeway(count) * Leeway(0.99, 1.01)).meets(leeway(total)):
        return None
    right = written_like(total, _face(rate) * count.value)
    return total, right, f"{number(count.value)} × {rate.wording} is {right}, not {total.wording}."


def _wrong_span(found: Span, today: date, years_named: set[int]) -> Fault | None:
    """A span may be a year out either way, by the months or by counting both ends."""
    length, last = found.length, found.last or today.year
    allowed = leeway(length) * exactly(found.years / length.size)
    if allowed.meets(Leeway(last - found.first - 1, last - found.first + 1)) or last < found.first:
        return None
    written_in = round(found.first + length.value * found.years)
    if not found.last and written_in < last and {written_in - 1, written_in} & years_named - {found.first}:
        return None  # an old story
    years = f"{last - found.first} years"
    end = last if found.last else f"this year, {last},"
    right = years if length.kind == "time" else str(last - found.first)
    return length, right, f"From {found.first} to {end} is {years}, not {length.wording}."


def _opening(amount: Amount) -> str:
    return amount.wording[:1].upper() + amount.wording[1:]
