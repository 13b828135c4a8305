"""Running headers, footers and page numbers."""

import re
from collections.abc import Sequence

from teller.documents.pdf.lines import Line, rows_of
from teller.text import layout
from teller.text.note_marks import opens_with_note_mark

_EDGE_ROWS = 3
# Left-hand and right-hand pages may have different headers, and a chapter's first page none.
_NEARBY_PAGES = (-4, -2, -1, 1, 2, 4)
_BARE_NUMBER = re.compile(r"\d{1,3}(?: ?(?:/|of) ?\d{1,3})?|[ivx]{1,5}|\[\d{1,3}\]")

_Row = list[Line]


def without_furniture(pages: Sequence[list[Line]]) -> list[list[Line]]:
    rows = [rows_of(page) for page in pages]
    furniture: set[Line] = set()
    for edges in ([page[: _EDGE_ROWS + 1] for page in rows], [page[: -_EDGE_ROWS - 2 : -1] for page in rows]):
        for number, edge in enumerate(edges):
            nearby = {step: edges[number + step] for step in _NEARBY_PAGES if 0 <= number + step < len(edges)}
            furniture.update(line for row in _furniture_at(edge, nearby) for line in row)
    return [[line for line in page if line not in furniture] for page in pages]


def _furniture_at(edge: list[_Row], nearby: dict[int, list[_Row]]) -> list[_Row]:
    """`edge` is a page's first rows, counted from its top or its foot."""
    count = 0
    for depth, row in enumerate(edge[:_EDGE_ROWS]):
        text = _text(row)
        inner = edge[depth + 1][0] if depth + 1 < len(edge) else None
        stands_apart = not inner or abs(inner.baseline - row[0].baseline) > 1.9 * min(inner.size, row[0].size)
        is_certain = layout.is_page_line(text) or any(layout.is_page_line(line.text) for line in row)
        is_certain = is_certain or (stands_apart and bool(_BARE_NUMBER.fullmatch(text)))
        repeats = [
            other
            for step, rows in nearby.items()
            for other in rows[depth : depth + 1]
            if _is_repeat(row, other, step)
        ]
        if layout.is_table_caption(text) or opens_with_note_mark(text) or not (is_certain or repeats):
            break
        # A table's headers are repeated on each of its pages too, and must be kept.
        heads_table = len(row) > 1 and inner and len(edge[depth + 1]) >= len(row) and not is_certain
        if (
            heads_table
            and all(_text(other) == text for other in repeats)
            and (len(row) > 2 or not stands_apart)
        ):
            break
        if is_certain or stands_apart or (len(row) == 1 and depth == 0 and not layout.ends_sentence(text)):
            count = depth + 1
    return edge[:count]


def _text(row: _Row) -> str:
    return "  ".join(line.text for line in row)


def _is_repeat(row: _Row, other: _Row, step: int) -> bool:
    """Whether it has the same words as a row `step` pages on, and at most one number that counts pages."""
    if abs(row[0].size - other[0].size) > 1:
        return False
    ours, theirs = (re.findall(r"[^\W\d]+|\d{1,9}", _text(each)) for each in (row, other))
    only_ours, only_theirs = set(ours) - set(theirs), set(theirs) - set(ours)
    if len(ours) != len(theirs) or not all(map(str.isdecimal, only_ours | only_theirs)):
        return False
    if max(len(only_ours), len(only_theirs)) > 1:
        return False
    counts_pages = any(each.isdecimal() and str(int(each) + step) in theirs for each in only_ours or ours)
    return ours == theirs or counts_pages
