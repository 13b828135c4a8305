"""The tables of one file that give figures for periods, as documents that hold series."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from evidence_sources.claim_columns import claims_header_at, review_columns
from teller.documents.tables.blocks import blocks_of
from teller.documents.tables.columns import Line
from teller.documents.tables.layout import lone_text
from teller.documents.tables.limits import MAX_COLUMNS, TableError, check_columns
from teller.evidence.sources import Document, table_of
from teller.statistics.tables.assembly import is_plain_form
from teller.statistics.tables.gathering import Row
from teller.statistics.tables.options import Reading, Setting, UnclearError
from teller.statistics.tables.reader import (
    FEW_ROWS,
    SAMPLED_ROWS,
    flat_columns,
    read_grid,
    read_rows,
    split_dimensions,
)

MAX_LONG_MEGABYTES = 1_024
LARGE_FILE = 8 * 2**20
_MOST_PERIODS_AS_PASSAGES = 12
_SEPARATORS = ("\t", ";", ",", "|")


class IrregularError(Exception):
    """A table that opened as one long list has a heading or another table further down."""


def document_of(key: str, reading: Reading) -> Document:
    table = table_of(key, reading.series, reading.published_at)
    return replace(table, text=" ".join([table.text, *reading.remarks]))


def is_small(rows: int, reading: Reading | None) -> bool:
    """Whether a table's rows are few enough to be passages as well as series."""
    if reading is None or rows > FEW_ROWS:
        return rows <= FEW_ROWS
    periods = {period for each in reading.series for period in each.periods}
    return not reading.is_plain and len(periods) <= _MOST_PERIODS_AS_PASSAGES


def tables_among(
    grids: Iterable[Sequence[Sequence[str]]], setting: Setting
) -> tuple[list[Document], list[str]]:
    """The series in the tables of a document or a page, and why any such table gave none."""
    documents, omissions = [], []
    for number, grid in enumerate(grids, start=1):
        try:
            if reading := read_grid(grid, setting):
                documents.append(document_of(f"table {number}", reading))
        except TableError as error:
            omissions.append(f"Its table {number} is quoted, but is not read as series: {error}.")
    return documents, omissions


def separator_of(lines: Sequence[str]) -> str:
    """The first of the usual ones that parts most of the lines."""
    return max(_SEPARATORS, key=lambda each: sum(each in line for line in lines))


def read_large_file(file: Path, setting: Setting) -> tuple[Reading, list[str]] | None:
    """A delimited file, read from the disk row by row, so that the usual limits need not hold."""
    with file.open(encoding="utf-8-sig", errors="teller-stray-bytes", newline="") as text:
        separator = separator_of(text.read(50_000).splitlines())
        text.seek(0)
        rows = csv.reader(text, delimiter=separator, strict=True)
        try:
            return read_long_table(_within_limits(file, rows), replace(setting, separator=separator))
        except csv.Error:
            return None  # the usual reader is more forgiving, and names the fault


def _within_limits(file: Path, rows: Iterator[list[str]]) -> Iterator[Row]:
    numbered = enumerate(rows, start=1)
    yield from islice(numbered, 2 * SAMPLED_ROWS)
    if file.stat().st_size > MAX_LONG_MEGABYTES * 2**20:
        raise TableError(f"it holds more than the limit of {MAX_LONG_MEGABYTES:,} MB for series: split it")
    yield from numbered


def read_long_table(lines: Iterator[Row], setting: Setting) -> tuple[Reading, list[str]] | None:
    """The series and the notes of a delimited file that is one table, too long to be passages too.

    None for any other file.
    """
    head = [line for line in islice(lines, SAMPLED_ROWS) if any(map(str.strip, line[1]))]
    if not head or max(len(cells) for _, cells in head) > MAX_COLUMNS or _may_hold_claims(head):
        return None
    *preamble, table = blocks_of([(number, list(cells)) for number, cells in head])
    if not table.rows or any(each.rows for each in preamble) or any(map(lone_text, table.rows)):
        return None
    start = next((at for at, (_, cells) in enumerate(head) if list(cells) == table.rows[0]), None)
    columns = flat_columns(table.rows[0], table.rows[1:])
    if start is None or not columns or (len(table.rows) <= FEW_ROWS + 1 and not is_plain_form(columns)):
        return None
    notes = [line for each in preamble for line in each.notes]
    rows = _data_rows(table.rows[0], chain(head[start + 1 :], lines), notes)
    try:
        reading = read_rows(columns, rows, setting, table.titles, notes)
    except IrregularError:
        return None
    except UnclearError as error:
        if error.is_only_figures:
            raise
        return None
    return (reading, [*table.titles, *notes]) if reading else None


def _may_hold_claims(head: Sequence[Line]) -> bool:
    return claims_header_at(head) is not None or review_columns(head) is not None


def _data_rows(header: Sequence[str], lines: Iterable[Row], notes: list[str]) -> Iterator[Row]:
    """Adds the lines of text below the table to `notes`."""
    width, first, above = len(header), header[0], len(notes)
    is_split = split_dimensions(header, header) is not header
    for line in lines:
        cells = line[1]
        if len(cells) != width or not cells[-1] or cells[0] == first or len(notes) > above:
            check_columns(len(cells), line[0])
            if not any(map(str.strip, cells)) or list(cells) == header:
                continue
            if not any(map(str.strip, cells[1:])):
                notes += (
                    [cells[0].strip()] if any(map(str.isalpha, cells[0])) and " " in cells[0].strip() else []
                )
                continue
            if any(map(str.strip, cells[width:])):
                raise TableError(
                    f"it has {len(cells)} cells, but the header has {width}: "
                    "put double quotes around any cell that holds the separator",
                    line[0],
                )
            if len(notes) > above or cells[0] == first != "":
                raise IrregularError
        yield (line[0], split_dimensions(header, cells)) if is_split else line
