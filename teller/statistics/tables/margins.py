"""What stands around a table and is written in cells: pairs of a name and a value, and footnotes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from teller.documents.tables.blocks import Region
from teller.documents.tables.layout import lone_text
from teller.text.measure_names import is_qualifier
from teller.text.table_details import is_detail
from teller.text.table_footnotes import listed_footnotes, unmarked_labels

_MOST_LINES = 20

Cells = Sequence[str]


def with_details(blocks: Sequence[Region]) -> list[Region]:
    """Each table, with the list of details above it among its titles.

    A report of several series has a list for each, and its own titles only once.
    """
    described = list(blocks[:1])
    shared: list[str] = []
    for above, block in pairwise(blocks):
        details = _details_in(above)
        shared = ([*above.titles, *block.titles] or shared) if details else shared
        described.append(
            replace(block, titles=list(dict.fromkeys([*shared, *details]))) if details else block
        )
    return described


def _details_in(block: Region) -> list[str]:
    """The lines that describe the next table, if this block is only a list of such."""
    if len(block.rows) > _MOST_LINES or any(len(_filled(row)) > 2 for row in block.rows):
        return []
    is_listed = all(lone_text(row) or _filled(row)[0].endswith(":") for row in block.rows)
    lines = [*map(_line, block.rows), *block.notes] if is_listed else []
    details = [each for each in lines if is_detail(each) or is_qualifier(each)]
    return details if any(map(is_detail, details)) else []


def with_details_as_lines(grid: Sequence[Cells]) -> Sequence[Cells]:
    """Joins "Area:" and its value, in the rows that stand right on top of a wider table."""
    head = grid[:_MOST_LINES]
    end = next((at for at, row in enumerate(head) if len(set(_filled(row))) > 2), 0)
    pairs = [_filled(row) for row in head[:end] if len(set(_filled(row))) == 2]
    if not pairs or not all(name.endswith(":") for name, *_ in pairs):
        return grid
    return [*([_line(row)] for row in head[:end]), *grid[end:]]


def without_footnote_numbers(grid: Sequence[Cells], notes: Sequence[str]) -> Sequence[Cells]:
    """The titles and notes are rows of one cell, and stay as they are."""
    filled = [at for at, row in enumerate(grid) if len(_filled(row)) > 1]
    below = [" ".join(_filled(row)) for row in grid[filled[-1] + 1 :]] if filled else []
    if not filled or not (listed := listed_footnotes([*below, *notes])):
        return grid
    body = grid[filled[0] : filled[-1] + 1]
    bare = unmarked_labels({cell.rstrip() for row in body for cell in row}, listed)
    rows = [[bare.get(cell.rstrip(), cell) for cell in row] for row in body]
    return [*grid[: filled[0]], *rows, *grid[filled[-1] + 1 :]]


def _filled(row: Cells) -> list[str]:
    return [text for cell in row if (text := cell.strip())]


def _line(row: Cells) -> str:
    return " ".join(dict.fromkeys(_filled(row)))
