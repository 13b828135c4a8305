"""Tables that show only in how their text lines up."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from teller.documents.blocks import join_lines
from teller.documents.pdf.boxes import Box, box_around
from teller.documents.pdf.columns import stacked
from teller.documents.pdf.lines import FIGURE, DrawnTable, Line, cells_of, rows_of
from teller.text import layout

_FEWEST_ROWS = 3
_PROSE_WORDS = 5

_Row = list[Line]
_Span = tuple[float, float]


def aligned_tables(lines: list[Line], rules: Sequence[Box]) -> Iterator[DrawnTable]:
    whole = _table_rows(_outside_running_text(lines))
    rows = [[cell for line in row for cell in cells_of(line, len(row) > 1)] for row in whole]
    start = 0
    while start < len(rows):
        end = _end_of_run(rows, start)
        full = [row for row in rows[start:end] if len(row) > 1]
        columns = _columns(full) if len(full) > 1 else []
        if len(columns) > 1 and _is_table(full, columns):
            inside = [line for row in whole[start:end] for line in row]
            box = box_around([Box(line.left, line.top, line.right, line.bottom) for line in inside])
            yield DrawnTable(box, _grid(rows[start:end], columns, rules), inside)
            start = end
        else:
            start = end if end - start > 20 else start + 1


def _table_rows(lines: list[Line]) -> list[_Row]:
    """Figures are often centred beside a label of two lines, and so are level with neither."""
    rows: list[_Row] = []
    previous = float("-inf")
    for row in rows_of(lines):
        is_between = row[0].baseline - previous < 0.75 * row[0].size and len(rows[-1]) < 30
        if is_between and any(line.is_figure for line in (*rows[-1], *row)):
            rows[-1] = sorted([*rows[-1], *row], key=lambda line: line.left // (2 * row[0].size))
        else:
            rows.append(row)
        previous = row[0].baseline
    return rows


def _is_prose(line: Line) -> bool:
    return len(re.findall(r"[^\W\d]{2,}", line.text)) >= _PROSE_WORDS


def _outside_running_text(lines: list[Line]) -> list[Line]:
    """Keeps a table in one column of a page apart from the paragraphs beside it."""
    rows = rows_of(lines)
    labels = {one for row in _table_rows(lines) for one, other in pairwise(row) if other.is_figure}
    running: set[Line] = set()
    for column in stacked(rows):
        pairs = pairwise(column.lines)
        going_on = sum(_is_prose(upper) and layout.continues(lower.text) for upper, lower in pairs)
        quarter = len(column.lines) / 4
        if going_on >= max(3, quarter) and len(labels.intersection(column.lines)) < quarter:
            left = column.box.left
            running.update(line for line in column.lines if line.left < left + 5 * line.size)
    return [line for line in lines if line not in running]


def _end_of_run(rows: list[_Row], start: int) -> int:
    """A run goes on over rows of several cells, and over single short lines between them."""
    if len(rows[start]) < 2 or layout.is_caption(rows[start][0].text):
        return start
    end = start + 1
    left, right = rows[start][0].left, rows[start][-1].right
    for index in range(start + 1, len(rows)):
        row, first = rows[index], rows[index][0]
        widest_gap = 4.5 if len(rows[end - 1]) > 3 and len(row) < 2 else 3.2
        gap = (first.baseline - rows[index - 1][0].baseline) / first.size
        if gap > widest_gap or layout.is_caption(first.text):
            break
        if len(row) > 1:
            end, left, right = index + 1, min(left, first.left), max(right, row[-1].right)
        elif index - end > 2 or (_is_prose(first) and first.right - first.left > 0.6 * (right - left)):
            break
    if end < len(rows) and len(rows[end]) == 1 and layout.continues(rows[end][0].text):
        last = rows[end][0]
        end += last.baseline - rows[end - 1][0].baseline < 1.4 * last.size and last.right < right - 20
    return end


def _spans(lines: Sequence[Line]) -> list[_Span]:
    """The stretches of the page's width that the lines cover."""
    spans: list[_Span] = []
    for line in sorted(lines, key=lambda line: line.left):
        if spans and line.left < spans[-1][1]:
            spans[-1] = spans[-1][0], max(spans[-1][1], line.right)
        else:
            spans.append((line.left, line.right))
    return spans


def _columns(rows: list[_Row]) -> list[_Span]:
    """From the rows with the most cells, and with figures if any have, since a header may span columns."""
    with_figures = [row for row in rows if _holds_figures(row)]
    typical = with_figures if 2 * len(with_figures) >= len(rows) else rows
    usual = sorted(map(len, typical))[len(typical) * 2 // 3]
    spans = _spans([line for row in typical if len(row) >= usual for line in row])
    loose = [line for row in rows for line in row if not _covered(line, spans)]
    return sorted([*spans, *_spans([line for line in loose if line.is_figure or line.right < spans[0][0]])])


def _covered(line: Line, columns: Sequence[_Span]) -> list[int]:
    return [index for index, (left, right) in enumerate(columns) if line.left < right and left < line.right]


def _holds_figures(row: _Row) -> bool:
    """A row of years is a header."""
    return any(line.is_figure and not re.fullmatch(r"(?:19|20)\d\d", line.text) for line in row[1:])


def _is_table(rows: list[_Row], columns: list[_Span]) -> bool:
    cells = [line for row in rows for line in row]
    worded = sum(any(map(str.isalpha, line.text)) for line in cells)
    # The two scales of a chart line up too.
    if not worded or (
        len(columns) < 4 and not all(map(str.isalpha, rows[0][0].text[:1])) and worded < len(rows) / 4
    ):
        return False
    with_figures = sum(any(line.is_figure for line in row[1:]) for row in rows)
    if with_figures >= max(2 if len(columns) == 2 else 1, len(rows) / 3):
        return sum(len(_covered(line, columns)) == 1 for line in cells) > 0.7 * len(cells)
    # Columns of running text line up too, but their lines are long, and go on from one another.
    running = sum(layout.continues(line.text) or layout.dangles(line.text) for line in cells)
    is_regular = sum(len(row) == len(columns) for row in rows) >= max(_FEWEST_ROWS, 0.6 * len(rows))
    return is_regular and running < 0.3 * len(cells) and sum(map(_is_prose, cells)) < 0.6 * len(cells)


def _grid(rows: list[_Row], columns: list[_Span], rules: Sequence[Box]) -> list[list[str]]:
    depth = _header_depth(rows, columns)
    groups, own = [], [""] * len(columns)
    for index, row in enumerate(rows[:depth]):
        places = [_places(line, columns) for line in row]
        if index < depth - 1:
            places = _group_places(row, rows[index + 1], places, columns, rules)
        spanning = [(line, place) for line, place in zip(row, places, strict=True) if len(place) > 1]
        groups += [_cells(spanning, len(columns))] * bool(spanning)
        single = [(line, place) for line, place in zip(row, places, strict=True) if len(place) == 1]
        own = _under(own, _cells(single, len(columns)))
    body: list[list[str]] = []
    indents = _indents(rows[depth:], columns)
    for index in range(depth, len(rows)):
        row = rows[index]
        cells = _cells([(line, _places(line, columns)) for line in row], len(columns))
        is_close = row[0].baseline - rows[index - 1][0].baseline < 1.45 * row[0].size
        if body and is_close and _wraps(body[-1], cells):
            body[-1] = _under(body[-1], cells)
        else:
            body.append([" " * indents.get(row[0], 0) + cells[0], *cells[1:]])
    return [*groups, own, *body] if depth else body


def _header_depth(rows: list[_Row], columns: list[_Span]) -> int:
    """The rows above the first with figures, less any heading of a section just above that."""
    depth = next((index for index, row in enumerate(rows) if _holds_figures(row)), 1)
    while depth > 1 and len(rows[depth - 1]) == 1 and _places(rows[depth - 1][0], columns) == [0]:
        depth -= 1
    return depth if depth <= 8 else 1


def _cells(placed: list[tuple[Line, list[int]]], width: int) -> list[str]:
    placed = sorted(placed, key=lambda each: (round(each[0].baseline / 4), each[0].left))
    return [" ".join(line.text for line, places in placed if column in places) for column in range(width)]


def _under(upper: list[str], lower: list[str]) -> list[str]:
    return [join_lines(filter(None, pair)) for pair in zip(upper, lower, strict=True)]


def _places(line: Line, columns: list[_Span]) -> list[int]:
    covered = _covered(line, columns)
    nearest = min(range(len(columns)), key=lambda index: abs(sum(columns[index]) / 2 - line.middle))
    centred = [index for index in covered if line.left < sum(columns[index]) / 2 < line.right]
    return [0] if covered[:1] == [0] else centred if len(centred) > 1 else [nearest]


def _group_places(
    row: _Row, below: _Row, places: list[list[int]], columns: list[_Span], rules: Sequence[Box]
) -> list[list[int]]:
    """The header of a group of columns is known by a rule under it, or by standing over few of them."""

    def between(low: float, high: float) -> list[int]:
        return [index for index in range(1, len(columns)) if low <= sum(columns[index]) / 2 < high]

    heads = [line for line, place in zip(row, places, strict=True) if place != [0]]
    spans: dict[Line, list[int]] = {}
    is_off_column = any(len(_covered(line, columns)) != 1 for line in heads)
    is_over_repeats = len({line.text for line in below}) < len(below) and len(below) >= len(columns) - 1
    if 1 < len(heads) <= (len(columns) - 1) / 2 and (is_off_column or is_over_repeats):
        if all(any(abs(line.left - other.left) < 1 for other in below) for line in heads):
            cuts = [*(line.left for line in heads), float("inf")]
        else:
            cuts = [(one.middle + other.middle) / 2 for one, other in pairwise(heads)]
            cuts = [2 * heads[0].middle - cuts[0], *cuts, 2 * heads[-1].middle - cuts[-1]]
        spans = {line: between(*ends) for line, ends in zip(heads, pairwise(cuts), strict=True)}
    for rule in rules:
        over = [line for line in row if rule.left < line.middle < rule.right]
        is_under = len(over) == 1 and 0 < rule.top - over[0].baseline < 1.2 * over[0].size
        if is_under and len(under := between(rule.left, rule.right)) > 1 and over[0] in heads:
            spans[over[0]] = under
    return [spans.get(line) or place for line, place in zip(row, places, strict=True)]


def _indents(rows: list[_Row], columns: list[_Span]) -> dict[Line, int]:
    """How deep each label is, where labels start at a few positions only, and so are not centred."""
    labels = [row[0] for row in rows if _places(row[0], columns) == [0] and not row[0].is_figure]
    starts = Counter(round((line.left - columns[0][0]) / 3) for line in labels)
    is_centred = len({round(line.middle / 3) for line in labels}) < len(starts)
    is_flush_right = len({round(line.right / 3) for line in labels}) < len(starts)
    if is_centred or is_flush_right or len(starts) > 6:
        return {}
    return {line: sorted(starts).index(round((line.left - columns[0][0]) / 3)) for line in labels}


def _wraps(above: list[str], cells: list[str]) -> bool:
    """Whether this row is the second line of the cells above it."""
    if not any(above[1:]):
        return bool(above[0]) and (layout.continues(cells[0]) or layout.dangles(above[0]) or not cells[0])
    if any(map(FIGURE.fullmatch, cells)) or all(cells):
        return False
    return not cells[0] or layout.continues(cells[0]) or cells[0][0] == "(" or layout.dangles(above[0])
