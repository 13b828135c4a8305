"""Rises, falls and multiples that the two ends of a change do not bear out."""

import math
from dataclasses import replace

from teller.drafts.leeway import HUNDRED, ONE, Leeway, as_result, is_a_slip, leeway
from teller.text.sums.changes import Change
from teller.text.sums.outline import Amount, Outline
from teller.text.sums.results import Fault, number, opposite_of, percentage, written_like

# Two figures that are further apart than this are seldom of one thing.
_WIDEST_CHANGE, _WIDEST_OF_ANY = 50, 10_000
# A stated change that is out by more than this factor is a change in something else.
_WIDEST_SLIP = 20


def wrong_change(change: Change, outline: Outline) -> Fault | None:
    """Nothing is said if another figure in the same sentences could be the end that was meant."""
    old, new = change.old, change.new
    if old.kind == "count" and not 1 / _WIDEST_CHANGE < new.face / old.face < _WIDEST_CHANGE:
        return None
    if not 1 / _WIDEST_OF_ANY < new.face / old.face < _WIDEST_OF_ANY or (
        change.is_loose and _is_related(change)
    ):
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


def _is_related(change: Change) -> bool:
    """Whether the size relates the two figures in any usual way."""
    if not change.size:
        return False
    less, more = map(leeway, sorted((change.old, change.new), key=lambda each: each.face))
    if change.size.kind == "times":
        return any(each.meets(leeway(change.size)) for each in (more / less, less / more, more / less - ONE))
    shares = (
        less / more,
        more / less,
        ONE - less / more,
        more / less - ONE,
        less / (less + more),
        less / (more - less),
    )
    return any((each * HUNDRED).meets(as_result(change.size)) for each in shares)


def _wrong_way(change: Change) -> Fault | None:
    old, new, way = change.old, change.new, change.way
    if not (way and change.is_ordered) or way.value * (new.face - old.face) >= 0:
        return None
    if (old.hedge or new.hedge) and leeway(old).meets(leeway(new)):
        return None
    went, said = ("fall", "rise") if way.value > 0 else ("rise", "fall")
    return way, opposite_of(way), f"From {old.wording} to {new.wording} is a {went}, not a {said}."


def _wrong_size(change: Change) -> Fault | None:
    old, new, size = change.old, change.new, change.size
    if not size:
        return None
    if not change.is_ordered and change.way and change.way.value * (new.face - old.face) < 0:
        old, new = new, old
    if size.kind == "times":
        return _wrong_multiple(old, new, size, change)
    moved, gap = abs(leeway(new) - leeway(old)), abs(new.face - old.face)
    opening = f"From {old.wording} to {new.wording} is a {'rise' if new.face >= old.face else 'fall'} of"
    points = f"{number(gap)} percentage point{'' if round(gap, 6) == 1 else 's'}"
    share = 100 * gap / old.face
    if size.kind != "%":
        if moved.meets(leeway(size)) or (gap and not is_a_slip(size.face, gap, _WIDEST_SLIP)):
            return None
        right = points if old.kind == "%" else written_like(size, gap)
        return size, right, f"{opening} {right}, not {size.wording}."
    allowed = as_result(size)
    is_in_reach = (abs(leeway(new) / leeway(old) - ONE) * HUNDRED).meets(allowed)
    is_in_points = (
        old.kind == "%" and not size.is_fraction and math.isclose(gap, size.value) and share > 2 * gap
    )
    if is_in_reach and not (is_in_points or (change.is_ordered and _has_wrong_base(old, new, size))):
        return None
    if old.kind != "%":
        working = f"{written_like(old, gap)} ÷ {written_like(old, old.face)}"
        return size, percentage(share), f"{opening} {percentage(share)} ({working}), not {size.wording}."
    right = points if moved.meets(leeway(size)) else percentage(share)
    return size, right, f"{opening} {points}, which is {percentage(share)}, not {size.wording}."


def _has_wrong_base(old: Amount, new: Amount, size: Amount) -> bool:
    """Whether the change was divided by the new figure, as in "from 400 to 500, a rise of 20%"."""
    gap = 100 * abs(new.face - old.face)
    is_plain = not (old.hedge or new.hedge or size.hedge or size.is_fraction or old.kind == "%")
    return is_plain and abs(gap / new.face - size.value) < 0.05 and abs(gap / old.face - size.value) >= 4


def _wrong_multiple(old: Amount, new: Amount, size: Amount, change: Change) -> Fault | None:
    is_halving = size.value < 1
    allowed = leeway(replace(size, value=1 / size.value) if is_halving else size)
    ratio = leeway(new) / leeway(old)
    if change.way:
        allowed += Leeway(0, 1)  # "three times higher" is said of three times as high, and of four times
    is_inverse = is_halving or bool(change.way and change.way.value < 0)
    readings = [ONE / ratio if is_inverse else ratio, *([] if change.is_ordered else [ratio, ONE / ratio])]
    if any(each.meets(allowed) for each in readings):
        return None
    times = new.face / old.face
    right = f"{number(times)} times" if times >= 1 else f"a fall of {percentage(100 - 100 * times)}"
    ending = f"{right} as much" if times >= 1 else right
    return size, right, f"From {old.wording} to {new.wording} is {ending}, which is not “{size.wording}”."
