"""Lines stacked into columns of text, and the order in which a page's columns and tables are read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol, TypeVar

from teller.documents.pdf.boxes import Box
from teller.documents.pdf.lines import Line, line_of, rows_of
from teller.text import layout

_WIDEST_SPACING = 2.6
_DEEPEST = 200


@dataclass(eq=False)
class TextColumn:
    """Lines of one size, each just under the last."""

    lines: list[Line]

    @property
    def box(self) -> Box:
        left, right = min(line.left for line in self.lines), max(line.right for line in self.lines)
        return Box(left, self.lines[0].top, right, self.lines[-1].bottom)


class _Placed(Protocol):
    @property
    def box(self) -> Box: ...


Placed = TypeVar("Placed", bound=_Placed)


def columns_of(lines: list[Line]) -> list[TextColumn]:
    return stacked(_with_gaps_closed(rows_of(lines)))


def stacked(rows: list[list[Line]]) -> list[TextColumn]:
    columns: list[TextColumn] = []
    reachable: list[TextColumn] = []
    for row in rows:
        reachable = [each for each in reachable if _spacing(each.lines[-1], row[0]) < _WIDEST_SPACING]
        above = {line: [each for each in reachable if each.lines[-1].overlaps(line)] for line in row}
        for line, over in above.items():
            is_alone = len(over) == 1 and sum(over[0] in others for others in above.values()) == 1
            is_alone = is_alone and not (
                layout.is_table_caption(line.text) and _spacing(over[0].lines[-1], line) > 1.4
            )
            if is_alone and abs(over[0].lines[-1].size - line.size) <= 0.3:
                over[0].lines.append(line)
            else:
                columns.append(TextColumn([line]))
                reachable = [*(each for each in reachable if each not in over), columns[-1]]
    return columns


def in_reading_order(parts: Sequence[Placed]) -> list[Placed]:
    """Down each column of the page in turn, with what spans the columns in its place between them."""
    return [part for _, part in _ordered([(part.box, part) for part in parts], 0)]


def _ordered(parts: list[tuple[Box, Placed]], depth: int) -> list[tuple[Box, Placed]]:
    groups = _across(parts)
    if len(groups) == 1:
        groups = []
        for band in _split(parts, lambda box: (box.top, box.bottom)):
            # A gap that happens to run across two columns is not the end of them.
            if groups and len(_across(groups[-1])) > 1 and len(_across(groups[-1] + band)) > 1:
                groups[-1] += band
            else:
                groups.append(band)
    if len(groups) < 2 or depth > _DEEPEST:
        return sorted(parts, key=lambda part: (part[0].top, part[0].left))
    return [part for group in groups for part in _ordered(group, depth + 1)]


def _across(parts: list[tuple[Box, Placed]]) -> list[list[tuple[Box, Placed]]]:
    return _split(parts, lambda box: (box.left, box.right))


def _split(
    parts: list[tuple[Box, Placed]], extent: Callable[[Box], tuple[float, float]]
) -> list[list[tuple[Box, Placed]]]:
    groups: list[list[tuple[Box, Placed]]] = []
    reach = float("-inf")
    for part in sorted(parts, key=lambda part: extent(part[0])):
        start, end = extent(part[0])
        if start > reach:
            groups.append([])
        groups[-1].append(part)
        reach = max(reach, end)
    return groups


def _spacing(upper: Line, lower: Line) -> float:
    return (lower.baseline - upper.baseline) / upper.size


def _with_gaps_closed(rows: list[list[Line]]) -> list[list[Line]]:
    """Joins the pieces of a line that justification or a tab has spread out.

    The gap between two columns is open in the rows above and below as well. Such a gap is not.
    """
    closed = []
    for index, row in enumerate(rows):
        near = [
            line
            for other in rows[max(0, index - 3) : index + 4]
            if other is not row and abs(_spacing(row[0], other[0])) < _WIDEST_SPACING
            for line in other
        ]
        runs = [list(row[0].glyphs)]
        for one, other in pairwise(row):
            gap = (other.left - one.right) / one.size
            over = [line for line in near if line.left < one.right and other.left < line.right]
            is_gutter = any(abs(line.left - other.left) < 1 for line in near) and len(over) < 2
            is_spread = other.is_drawn_after(one) and 0 < gap < (8 if over else 1.3)
            if is_spread and abs(one.size - other.size) <= 0.3 and not is_gutter:
                runs[-1] += other.glyphs
            else:
                runs.append(list(other.glyphs))
        closed.append(row if len(runs) == len(row) else list(map(line_of, runs)))
    return closed
