"""Text that lines up as a table's does, but is a page's footnotes or the scale of a chart."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from teller.documents.pdf.lines import Line, rows_of
from teller.text import layout

RAISED_NUMBER = re.compile(r"(?<=[^⁰¹²³⁴-⁹])[⁰¹²³⁴-⁹]+")
TO_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

_LABEL = re.compile(r"(\d{1,3}|[⁰¹²³⁴-⁹]{1,3})[.)]?")
_TICK = re.compile(r"[$£€]?(-?\d{1,9}(?:\.\d{1,4})?) ?(?:%|[kKmM]|bn)?")
_FEWEST_TICKS = 4
_MOST_FIGURES = 600


def footnotes_apart(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The other lines, and each footnote's first line joined to the number that stands to its left."""
    marks: dict[str, float] = {}
    found: dict[Line, tuple[str, Line]] = {}
    unmarked: list[Line] = []
    for row in rows_of(lines):
        for place, (label, text) in enumerate(pairwise(row)):
            if not (number := _LABEL.fullmatch(label.text)):
                continue
            mark = number[1].translate(TO_SUPERSCRIPT)
            is_beside = text.left - label.right < 4 * text.size and any(map(str.isalpha, text.text))
            is_alone = all(each.text.count(" ") > 3 or _LABEL.fullmatch(each.text) for each in row[:place])
            is_alone = is_alone and (len(row) == place + 2 or text.text.count(" ") > 3)
            is_note = text.size < 0.95 * marks.get(mark, 0) or layout.ends_sentence(text.text)
            if mark in marks and is_beside and is_alone and (is_note or text.text.count(" ") > 5):
                found[label] = mark, text
            elif mark not in marks:
                unmarked.append(label)
        marks |= {mark: line.size for line in row for mark in RAISED_NUMBER.findall(line.text)}
    notes, taken = [], set[Line]()
    for label, (mark, text) in found.items():
        # Among numbers that no mark refers to, it numbers a table's row.
        if not any(_is_next_to(label, other) for other in unmarked):
            notes.append(replace(text, text=f"{mark} {text.text}", left=label.left))
            taken |= {label, text}
    return [line for line in lines if line not in taken], notes


def _is_next_to(one: Line, other: Line) -> bool:
    is_near = abs(one.baseline - other.baseline) < 6 * one.size
    return is_near and one.overlaps(other) and abs(one.size - other.size) <= 0.3


def chart_scales(lines: Sequence[Line]) -> set[Line]:
    """Figures that fall by equal steps at equal distances, and that mostly have no text level with them."""
    values = {line: value for line in lines if (value := _value(line)) is not None}
    if len(values) > _MOST_FIGURES:
        return set()
    by_value: dict[float, list[Line]] = defaultdict(list)
    for line, value in values.items():
        by_value[value].append(line)
    ordered = sorted(values, key=lambda line: line.baseline)
    scales, ticks = [], set[Line]()
    for index, top in enumerate(ordered):
        for second in [line for line in ordered[index + 1 :] if line.overlaps(top)][:3]:
            step, distance = values[top] - values[second], second.baseline - top.baseline
            scale = [top, second]
            while top not in ticks and step > 0 and distance > top.size:
                last = scale[-1]
                below = by_value.get(round(values[last] - step, 4), [])
                below = [each for each in below if abs(each.baseline - last.baseline - distance) < 1]
                if not (below := [each for each in below if each.overlaps(last)]):
                    break
                scale.append(below[0])
            if len(scale) >= _FEWEST_TICKS:
                scales.append(scale)
                ticks.update(scale)
    others = [line.baseline for line in lines if line not in ticks]
    return {
        tick
        for scale in scales
        if 2 * sum(any(abs(tick.baseline - other) < 0.5 for other in others) for tick in scale) < len(scale)
        for tick in scale
    }


def _value(line: Line) -> float | None:
    tick = _TICK.fullmatch(line.text.replace(",", "").replace("−", "-"))
    return float(tick[1]) if tick and not re.fullmatch(r"(?:19|20)(?!00)\d\d", line.text) else None
