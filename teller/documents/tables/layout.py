"""How one table is laid out: its titles, its header rows, the columns that label a row, and its sections."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from teller.text.cells import (
    is_amount,
    is_missing,
    is_note,
    is_percent_sign,
    is_period,
    is_total,
    names_the_title,
    note_of,
    with_notes,
)

_MOST_HEADER_ROWS = 6
_LONGEST_INLINE_NOTE = 40
_LONGEST_HEADING = 120
_ROWS_SAMPLED = 200

Cells = list[str]


@dataclass(frozen=True)
class Cell:
    headers: tuple[str, ...]
    """From the top header row down."""
    text: str


@dataclass(frozen=True)
class DataRow:
    sections: tuple[str, ...]
    """The headings and the less indented rows that it stands under."""
    labels: tuple[Cell, ...]
    values: tuple[Cell, ...]
    place: int = field(default=0, compare=False)
    """Its index in the grid."""


@dataclass(frozen=True)
class Table:
    titles: list[str]
    rows: list[DataRow]
    notes: list[str]
    """Lines that belong to no row, such as sources and footnotes."""


def read_layout(grid: Sequence[Sequence[str]]) -> Table:
    """A merged cell may be repeated or blank after its first position. Leading spaces indent a row."""
    rows, indents = tidied(grid)
    if not rows or len(rows[0]) == 1:
        return Table([], [], [row[0] for row in rows])
    first = next((at for at, row in enumerate(rows) if not lone_text(row)), len(rows))
    last = next((at for at in range(len(rows), first, -1) if not lone_text(rows[at - 1])), first)
    titles, notes = [row[0] for row in rows[:first]], [row[0] for row in rows[last:]]
    rows, indents = rows[first:last], indents[first:last]
    places = [at for at, row in enumerate(grid) if any(map(str.strip, row))][first:last]
    if not rows:
        return Table([], [], titles)
    if len(rows[0]) == 2 and names_the_title(rows[0][0]) and is_period(rows[-1][0]):
        return _series(rows, places, titles, notes)
    depth = _header_depth(rows)
    body = _Body(rows[:depth], rows[depth:], indents[depth:])
    return Table(titles, list(body.data_rows(places[depth:])), [*body.strays, *notes])


def _series(rows: list[Cells], places: list[int], titles: list[str], notes: list[str]) -> Table:
    """A series as the ONS publishes it: its title and other details as pairs, then periods and values."""
    title, _, unit = rows[0][1].rpartition(": ")
    title, headers = (title, (unit,)) if is_percent_sign(unit) else (rows[0][1], ())
    data = [
        DataRow((), (Cell((), at),), (Cell(headers, value),), place)
        for place, (at, value) in zip(places, rows, strict=True)
        if is_period(at) and value
    ]
    details = [f"{title}, {name}: {value}" for name, value in rows[1:] if value and not is_period(name)]
    return Table([*titles, title], data, [*details, *notes])


def lone_text(row: Sequence[str]) -> bool:
    """Whether the row holds only its first cell, as a title, a heading or a note does."""
    return bool(row[0]) and all(cell in ("", row[0]) for cell in row) and not is_amount(row[0].strip())


def tidied(grid: Sequence[Sequence[str]]) -> tuple[list[Cells], list[int]]:
    """The rows and columns that hold anything, with each row's indent."""
    filled = [row for row in grid if any(cell.strip() for cell in row)]
    used = sorted({place for row in filled for place, cell in enumerate(row) if cell.strip()})
    padded = [[row[place] if place < len(row) else "" for place in used] for row in filled]
    rows = [[" ".join(cell.split()) for cell in row] for row in padded]
    found = (note_of(row[0]) for row in rows)
    notes = {mark: words for mark, words in filter(None, found) if len(words) <= _LONGEST_INLINE_NOTE}
    rows = [[with_notes(cell, notes) for cell in row] for row in rows]
    return rows, [len(row[0]) - len(row[0].lstrip(" \xa0")) for row in padded]


def _header_depth(rows: list[Cells]) -> int:
    if len(rows) == 1 or _opens_with_data(rows):
        return 0
    depth = 1
    while depth < min(len(rows) - 1, _MOST_HEADER_ROWS) and _continues_header(rows, depth):
        depth += 1
    return depth


def _opens_with_data(rows: list[Cells]) -> bool:
    """As a list of names and values does. Numbers can also head columns, such as ages or grades."""
    label, *cells = rows[0]
    amounts = [cell for cell in cells if is_amount(cell)]
    if len(cells) == 1 and label.endswith(":"):
        return True
    if not (label and amounts):
        return False
    counts_up = all(cell.isdigit() for cell in amounts) and _rises_evenly([int(cell) for cell in amounts])
    return not counts_up and 2 * len(amounts) >= sum(map(bool, cells))


def _rises_evenly(numbers: list[int]) -> bool:
    steps = {later - earlier for earlier, later in itertools.pairwise(numbers)}
    return len(numbers) > 2 and len(steps) == 1 and min(steps) > 0


def _continues_header(rows: list[Cells], at: int) -> bool:
    row, above = rows[at], rows[at - 1]
    if lone_text(row) or any(map(is_amount, row)):
        return False
    has_amounts = any(is_amount(cell) for below in rows[at + 1 : at + _ROWS_SAMPLED] for cell in below[1:])
    # A header that spans several columns leaves them with no names of their own until the next row.
    columns = [tuple(header[place] for header in rows[:at]) for place in range(1, len(row))]
    divides = any(
        (not above[place + 1] or columns[place] == columns[place - 1])
        and row[place + 1] not in ("", row[place])
        for place in range(1, len(columns))
    )
    if row[0] in ("", rows[0][0]):
        return has_amounts or divides
    over_amounts = [cell for cell, below in zip(row, rows[at + 1], strict=True) if is_amount(below)]
    names_amounts = bool(over_amounts) and not any(map(is_missing, over_amounts))
    return divides and (names_amounts or (not above[0] and all(row)))


def _column_headers(header_rows: list[Cells], width: int) -> list[tuple[str, ...]]:
    """Each column's headers. A blank continues the header on its left while the headers above it do."""
    filled = [list(row) for row in header_rows]
    for level, row in enumerate(filled):
        lower = header_rows[level + 1 :]
        is_unit = level > 0 and len(set(row) - {""}) == 1 and bool(row[1]) and not any(row[2:])
        for place in range(2, width):
            same_parents = all(upper[place] == upper[place - 1] for upper in filled[:level])
            divided = any(below[place] and below[place - 1] for below in lower)
            if not row[place] and ((same_parents and divided) or (is_unit and not lower)):
                row[place] = row[place - 1]
    return [
        tuple(dict.fromkeys(row[place] for row in filled if row[place].strip("-–"))) for place in range(width)
    ]


def _label_width(rows: list[Cells]) -> int:
    """How many columns say what a row is about: up to the first column of amounts after some words."""
    columns = [[cell for cell in column if cell] for column in zip(*rows[:_ROWS_SAMPLED], strict=True)]
    numeric = [3 * sum(map(is_amount, column)) > len(column) or not column for column in columns]
    worded = numeric.index(False) if False in numeric[:2] else 0
    return next((place for place in range(worded + 1, len(numeric)) if numeric[place]), 1)


def _late_name(rows: list[Cells], labels: int) -> int | None:
    """The first column of words, if the row opens with numbers and dates and is named only later."""
    for place, column in enumerate(zip(*rows[:_ROWS_SAMPLED], strict=True)):
        words = sum(not (is_amount(cell) or is_period(cell) or is_missing(cell)) for cell in column)
        if 2 * words > len(column):
            return place if place >= labels else None
    return None


class _Body:
    """The rows under the header, read from the top, since a row takes its sections from those above."""

    def __init__(self, header_rows: list[Cells], rows: list[Cells], indents: list[int]) -> None:
        self._header_rows, self._rows, self._indents = header_rows, rows, indents
        data = [row for row in rows if not lone_text(row)]
        self._labels = _label_width(data)
        self._is_numeric = any(is_amount(cell) for row in data[:_ROWS_SAMPLED] for cell in row[1:])
        self._name_at = _late_name(data, self._labels)
        # A lone name may be a row whose values are missing. These signs show that it is a heading.
        names = [tuple(row[: self._labels]) for row in data if row[0]]
        self._has_headings = lone_text(rows[0]) or len(set(names)) < len(names)
        self.strays: list[str] = []

    def data_rows(self, places: Sequence[int]) -> Iterator[DataRow]:
        headers = base = _column_headers(self._header_rows, len(self._rows[0]))
        sections: list[tuple[float, str]] = []
        above: Cells = []
        for at, row in enumerate(self._rows):
            indent = self._indents[at]
            if row in self._header_rows:
                continue  # a long table repeats its header on each page
            if lone_text(row):
                if self._is_heading(at):
                    level = self._level(at)
                    sections = [each for each in sections if each[0] < level] + [(level, row[0])]
                else:
                    self.strays.append(row[0])
            elif self._is_subheader(row):
                headers = self._with_subheader(base, row)
            else:
                above = row = self._with_labels(row, above)
                sections = [each for each in sections if each[0] < indent or not row[0]]
                cells = [Cell(headers[place], text) for place, text in enumerate(row)]
                labels, values = cells[: self._labels], cells[self._labels :]
                if self._name_at:
                    labels.insert(0, values.pop(self._name_at - self._labels))
                yield DataRow(
                    tuple(text for _, text in sections), _distinct(labels), _distinct(values), places[at]
                )
                # Some tables indent a total, which is no part of the row above it.
                if row[0] and self._next_indent(at) > indent and not is_total(self._rows[at + 1][0]):
                    sections.append((indent, row[0]))

    def _level(self, at: int) -> float:
        """A heading covers the rows that are indented beyond its level, until one at that level or less."""
        indent, below = self._indents[at], range(at + 1, min(at + 4, len(self._rows)))
        data = next((self._indents[n] for n in below if self._rows[n][0] and not lone_text(self._rows[n])), 0)
        if data > indent:
            return indent
        # Its rows are not indented, so it goes between steps. One right over another heading covers that too.
        is_outer = at + 1 in below and lone_text(self._rows[at + 1]) and self._indents[at + 1] == indent
        return data - 0.5 + (indent - data) / 1000 - 0.25 * is_outer

    def _next_indent(self, at: int) -> int:
        following = range(at + 1, min(at + 3, len(self._rows)))
        return next((self._indents[below] for below in following if self._rows[below][0]), 0)

    def _is_heading(self, at: int) -> bool:
        row = self._rows[at]
        if len(row[0]) > _LONGEST_HEADING or is_note(row[0]):
            return False
        if row[1] or self._next_indent(at) > self._indents[at]:
            return True
        return self._has_headings and not (len(row) == 2 and is_period(row[0]))

    def _is_subheader(self, row: Cells) -> bool:
        """A row of words over the amounts, such as "percent", which holds until the next such row."""
        return self._is_numeric and not any(row[: self._labels]) and not any(map(is_amount, row))

    def _with_subheader(self, headers: list[tuple[str, ...]], row: Cells) -> list[tuple[str, ...]]:
        """It takes the place of the header's last row, if that is one word over every column too."""
        last = self._header_rows[-1][self._labels :] if len(self._header_rows) > 1 else []
        replaced = set(last) if len(set(last) - {""}) == 1 else set()
        only = set(row) - {""}
        cells = [*only] * len(row) if len(only) == 1 else row
        return headers[: self._labels] + [
            tuple(filter(None, [*(each for each in headers[place] if each not in replaced), cells[place]]))
            for place in range(self._labels, len(row))
        ]

    def _with_labels(self, row: Cells, above: Cells) -> Cells:
        """Blanks before a row's first label repeat the row above. A row with no label may be a total."""
        first = next((place for place in range(self._labels) if row[place]), 0)
        return above[:first] + row[first:] if above else row


def _distinct(cells: list[Cell]) -> tuple[Cell, ...]:
    """The cells that hold anything. One merged across columns with the same headers counts once."""
    return tuple(dict.fromkeys(cell for cell in cells if cell.text))
