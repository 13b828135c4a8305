"""Tables whose cells are ruled off from one another."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from teller.documents.blocks import join_lines
from teller.documents.pdf.boxes import Box, box_around
from teller.documents.pdf.lines import DrawnTable, Line, line_of, rows_of

_MOST_RULES = 400


def ruled_tables(lines: list[Line], rules: Sequence[Box]) -> Iterator[DrawnTable]:
    for cells in _ruled_cells(rules):
        box = box_around(cells)
        level = [line for line in lines if box.top <= line.baseline - 0.3 * line.size <= box.bottom]
        inside = [line for line in level if box.left <= line.middle <= box.right]
        # A table with no border at its sides has columns outside its closed cells.
        across = [rule for rule in rules if box.top - 3 < rule.top < box.bottom + 3 and _touches(rule, box)]
        reach = box_around([box, *across])
        is_open = sum(reach.left <= line.middle <= reach.right for line in level) > len(inside)
        if not is_open and (grid := _ruled_grid(cells, inside)):
            yield DrawnTable(box, grid, inside)


def _touches(rule: Box, box: Box) -> bool:
    return rule.left < box.right + 3 and box.left - 3 < rule.right


def _ruled_cells(rules: Sequence[Box]) -> list[list[Box]]:
    if len(rules) < 4:
        return []
    from pdfplumber import table as finder

    edges = []
    for left, top, right, bottom in rules:
        is_level = right - left > bottom - top
        right, bottom = (right, top) if is_level else (left, bottom)
        edges.append(
            {"x0": left, "x1": right, "top": top, "bottom": bottom, "doctop": top, "object_type": "line"}
            | {"width": right - left, "height": bottom - top, "orientation": "h" if is_level else "v"}
        )
    edges = finder.merge_edges(edges, 3, 3, 3, 3)
    if len(edges) > _MOST_RULES:
        return []
    cells = finder.intersections_to_cells(finder.edges_to_intersections(edges, 3, 3))
    return [[Box(*cell) for cell in table] for table in finder.cells_to_tables(cells)]


def _ruled_grid(cells: list[Box], lines: list[Line]) -> list[list[str]] | None:
    """None where the rules are a frame or a chart's grid, or leave several rows or columns in one cell."""
    held: dict[Box, list[Line]] = {cell: [] for cell in cells}
    for line in lines:
        level = [cell for cell in cells if cell.top <= line.baseline - 0.3 * line.size < cell.bottom]
        homes = (
            next((cell for cell in level if cell.left <= (glyph.left + glyph.right) / 2 < cell.right), None)
            for glyph in line.glyphs
        )
        for cell, run in groupby(zip(homes, line.glyphs, strict=True), key=lambda pair: pair[0]):
            if cell is None:
                return None
            held[cell].append(line_of([glyph for _, glyph in run]))
    filled = [cell for cell in cells if held[cell]]
    lefts, tops = sorted({cell.left for cell in filled}), sorted({cell.top for cell in filled})
    crowded = sum(sum(line.is_figure for line in held[cell]) > 1 for cell in filled)
    if len(lefts) < 2 or len(tops) < 2 or len(filled) < max(4, len(cells) / 4) or crowded > len(filled) / 10:
        return None
    grid = [[""] * len(lefts) for _ in tops]
    for cell in filled:
        text = join_lines(" ".join(line.text for line in row) for row in rows_of(held[cell]))
        for row in (row for row, top in zip(grid, tops, strict=True) if cell.top <= top < cell.bottom):
            row[:] = [text if cell.left <= x < cell.right else old for x, old in zip(lefts, row, strict=True)]
    return grid
