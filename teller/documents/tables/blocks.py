"""Telling apart the tables, titles and notes that share one sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from teller.documents.tables.layout import lone_text
from teller.text.cells import is_amount, is_missing, is_note, is_period, is_worded

_LONGEST_PREAMBLE = 12
_AMOUNTS_WITHIN_ROWS = 8

Cells = list[str]


@dataclass
class Region:
    """One table, with the lines of text above and below it."""

    titles: list[str] = field(default_factory=list)
    rows: list[Cells] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list, compare=False)
    """The number that each of `rows` had in the sheet."""

    def grid(self) -> list[Cells]:
        """With its titles and notes as rows of one cell, in its first column."""
        start = min((_span(row).start for row in self.rows), default=0)
        titles, notes = ([[line] for line in lines] for lines in (self.titles, self.notes))
        return [*titles, *(row[start:] for row in self.rows), *notes]


def blocks_of(rows: Sequence[tuple[int, Cells]]) -> list[Region]:
    """`rows` are the numbered rows that hold anything. A missing number is an empty row."""
    margin = min((_span(cells).start for _, cells in rows), default=0)
    grid = [cells[margin:] for _, cells in rows]
    blocks = [Region()]
    # The lines of text since the last row of cells, in runs. The first run touches that row.
    runs: list[list[Cells]] = [[]]
    shared: list[str] = []
    for at, row in enumerate(grid):
        if at and rows[at][0] > rows[at - 1][0] + 1:
            runs.append([])
        block, after_gap = blocks[-1], len(runs) > 1
        if lone_text(row) or _is_note_in_cells(row, block, after_gap=after_gap):
            runs[-1].append(row if lone_text(row) else [" ".join(cell.strip() for cell in row if cell)])
            continue
        if not block.rows:
            block.titles = _lines(runs)
            # A title that stands apart from the first table's own is the whole sheet's.
            shared = _lines(filled[:1])[:1] if len(filled := [run for run in runs if run]) > 1 else []
        elif _starts_a_table(grid, at, block, after_gap=after_gap, after_text=any(runs)):
            titles = _lines(runs[1:] or runs)
            block.notes = [*(_lines(runs[:1]) if after_gap else []), *filter(is_note, titles)]
            blocks.append(Region([*shared, *(line for line in titles if not is_note(line))]))
        else:
            lines = [line for run in runs for line in run]
            block.rows += lines
            block.numbers += [number for number, _ in rows[at - len(lines) : at]]
        blocks[-1].rows.append(row)
        blocks[-1].numbers.append(rows[at][0])
        runs = [[]]
    blocks[-1].notes = _lines(runs)
    return [part for block in _without_preamble(blocks) for part in _side_by_side(block)]


def _span(row: Cells) -> range:
    """From the row's first filled cell to its last."""
    filled = [place for place, cell in enumerate(row) if cell.strip()]
    return range(filled[0], filled[-1] + 1)


def _lines(runs: list[list[Cells]]) -> list[str]:
    return [line.strip() for run in runs for row in run for line in row[0].split("\n") if line.strip()]


def _is_note_in_cells(row: Cells, block: Region, *, after_gap: bool) -> bool:
    """Such as "Source:" or a footnote's number in one cell, with the words in the next."""
    if _span(row).stop != 2 or not block.rows or is_amount(row[1].strip()):
        return False
    label = row[0].strip()
    is_numbered = label.isdigit() and len(label) < 3 and is_worded(row[1])
    return (is_note(label) and not is_amount(label)) or (
        is_numbered and after_gap and _has_amounts(block.rows[-2:])
    )


def _starts_a_table(grid: list[Cells], at: int, block: Region, *, after_gap: bool, after_text: bool) -> bool:
    """Whether this row is a new header, and not data, a unit or a second header row that follows a gap."""
    if not (after_gap or after_text):
        return False
    span = _span(grid[at])
    label, *cells = (cell.strip() for cell in grid[at])
    names = {cell for cell in cells if cell}
    if after_gap and label and span.stop == 2 and _is_below_the_table(grid, at, block):
        return True
    if any(map(is_amount, names)) or all(map(is_missing, names)) or is_amount(label):
        return False
    below = grid[at + 1 : at + _AMOUNTS_WITHIN_ROWS]
    if not label and (len(names) == 1 or not after_gap) and span.start <= 1 and grid[at] != block.rows[0]:
        return after_gap and after_text and len(below) > 1 and not _has_amounts(below[:1])
    if _has_amounts(below):
        is_wider = span.stop > max(len(row) for row in block.rows[:_LONGEST_PREAMBLE])
        return _has_amounts(block.rows[-_AMOUNTS_WITHIN_ROWS:]) or is_wider or (after_gap and after_text)
    # In a table of words, only a title or another width tells a header from a row.
    other_width = all(span.stop != _span(row).stop for row in block.rows[:1] + block.rows[-2:])
    is_data = any(map(is_period, names)) and not all(map(is_period, names))
    was_numeric = _has_amounts(block.rows[-2:])
    return after_gap and bool(below) and not is_data and (after_text or other_width or was_numeric)


def _is_below_the_table(grid: list[Cells], at: int, block: Region) -> bool:
    """Whether this name and value, such as "Respondents: 412", stand apart from the table's columns."""
    if grid[at][0].rstrip().endswith(":") and not block.rows[-1][0].rstrip().endswith(":"):
        return True
    was_wider = all(_span(row).stop > 2 for row in block.rows[-_AMOUNTS_WITHIN_ROWS:] if not lone_text(row))
    return was_wider and all(_span(row).stop <= 2 for row in grid[at : at + 3])


def _has_amounts(rows: list[Cells]) -> bool:
    return any(is_amount(cell.strip()) for row in rows for cell in row[1:])


def _without_preamble(blocks: list[Region]) -> list[Region]:
    """Pairs such as "Last updated, 2018-01-25" above the first table are notes on it, not a table."""
    first = blocks[0]
    pairs = len(first.rows) <= _LONGEST_PREAMBLE and all(_span(row).stop <= 2 for row in first.rows)
    if len(blocks) == 1 or not pairs or _has_amounts(first.rows):
        return blocks
    blocks[1].titles = list(dict.fromkeys([*first.titles, *blocks[1].titles]))
    lines = [": ".join(cell.strip(" :") for cell in row if cell.strip()) for row in first.rows]
    return [Region(notes=[*lines, *first.notes]), *blocks[1:]]


def _side_by_side(block: Region) -> Iterator[Region]:
    """An empty column parts two tables if the cells after it label their own rows. Else it is a spacer."""
    rows = [row for row in block.rows if not lone_text(row)]
    used = sorted({place for row in rows for place, cell in enumerate(row) if cell.strip()})
    runs = [
        [place for _, place in run] for _, run in groupby(enumerate(used), lambda each: each[1] - each[0])
    ]
    starts = [run[0] for run in runs[1:] if len(run) > 1 and len(runs[0]) > 1 and _labels_rows(rows, run[0])]
    if not starts:
        yield block
        return
    for start, stop in zip([used[0], *starts], [*starts, used[-1] + 1], strict=True):
        kept = [at for at, row in enumerate(block.rows) if any(map(str.strip, row[start:stop]))]
        part = [block.rows[at][start:stop] for at in kept]
        yield Region(block.titles, part, block.notes, [block.numbers[at] for at in kept])


def _labels_rows(rows: list[Cells], place: int) -> bool:
    cells = [row[place].strip() for row in rows if place < len(row) and row[place].strip()]
    words = sum(not (is_amount(cell) or is_missing(cell)) for cell in cells)
    return words == len(cells) and _has_amounts([row[place:] for row in rows])
