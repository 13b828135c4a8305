"""The tables of one file that give figures for periods, as documents that hold series."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from teller.documents.tables.blocks import blocks_of
from teller.documents.tables.columns import Line
from teller.documents.tables.delimited import too_many_cells
from teller.documents.tables.limits import MAX_COLUMNS, TableError, check_columns
from teller.evidence.sources import Document, table_of
from teller.statistics.tables.columns import SAMPLED_ROWS, Column, is_period, names_the_plain_form
from teller.statistics.tables.gathering import Row
from teller.statistics.tables.margins import with_details
from teller.statistics.tables.options import Reading, Setting, UnclearError
from teller.statistics.tables.reader import (
    FEW_ROWS,
    flat_columns,
    read_rows,
    split_dimensions,
)
from teller.text.cells import is_amount

MAX_LONG_MEGABYTES = 1_024
LARGE_FILE = 8 * 2**20
_FEW_PERIODS = 12
_FEW_COLUMNS = 50
_TITLE_LINES = 12
_SEPARATORS = ("\t", ";", ",", "|")
_OPENING = 50_000

Screen = Callable[[Sequence[Line]], bool]
"""Whether a file's first lines are not those of statements or fact-checks."""


class IrregularError(Exception):
    """A table that opened as one long list has a heading or another table further down."""


def document_of(key: str, reading: Reading) -> Document:
    table = table_of(key, reading.series, reading.published_at)
    return replace(table, text=" ".join([table.text, *reading.remarks]))


def is_small(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a table, with its header, is small enough for its rows to be passages as well as series."""
    return len(rows) <= FEW_ROWS + 1 and max(map(len, rows)) <= _FEW_COLUMNS


def has_few_periods(reading: Reading) -> bool:
    return len({period for each in reading.series for period in each.periods}) <= _FEW_PERIODS


def separator_of(text: str) -> str:
    """The first of the usual ones that parts most of its first lines."""
    lines = text[:_OPENING].splitlines()
    return max(_SEPARATORS, key=lambda each: sum(each in line for line in lines))


def with_whole_titles(lines: Iterator[Row]) -> Iterator[Row]:
    """Joins a title that was typed with commas and no quotes. Unlike the table's, a space follows each."""
    head = list(islice(lines, _TITLE_LINES))
    is_prose = [all(cell[:1] == " " or not cell for cell in cells[1:]) for _, cells in head]
    end = is_prose.index(False) if False in is_prose else 0
    if end and len(head[end - 1][1]) == len(head[end][1]) and any(map(is_amount, head[end][1])):
        end -= 1  # That line is the header.
    is_tight = all(cell[:1] != " " for _, cells in head[end : end + 2] for cell in cells[1:])
    for at, (number, cells) in enumerate(head):
        yield number, [",".join(cells).rstrip(",")] if at < end and is_tight else cells
    yield from lines


def read_large_file(file: Path, setting: Setting, may_be_figures: Screen) -> tuple[Reading, list[str]] | None:
    """A delimited file, read from the disk row by row, so that the usual limits need not hold."""
    with file.open(encoding="utf-8-sig", errors="teller-stray-bytes", newline="") as text:
        if "\n" not in (opening := text.read(_OPENING).replace("\r", "\n")):
            return None
        separator = separator_of(opening)
        text.seek(0)
        rows = csv.reader(text, delimiter=separator, strict=True)
        try:
            return read_long_table(
                with_whole_titles(_within_limits(file, rows)),
                replace(setting, separator=separator),
                may_be_figures,
            )
        except csv.Error:
            return None  # the usual reader is more forgiving, and names the fault


def _within_limits(file: Path, rows: Iterator[list[str]]) -> Iterator[Row]:
    numbered = enumerate(rows, start=1)
    yield from islice(numbered, 2 * SAMPLED_ROWS)
    if file.stat().st_size > MAX_LONG_MEGABYTES * 2**20:
        raise TableError(f"it holds more than the limit of {MAX_LONG_MEGABYTES:,} MB for series: split it")
    yield from numbered


def read_long_table(
    lines: Iterator[Row], setting: Setting, may_be_figures: Screen
) -> tuple[Reading, list[str]] | None:
    """The series and notes of a delimited file that is one table, in the plain form or too long for passages.

    None for any other file.
    """
    head = [line for line in islice(lines, SAMPLED_ROWS) if any(map(str.strip, line[1]))]
    if not head or max(len(cells) for _, cells in head) > MAX_COLUMNS:
        return None
    if not (opening := _opening(head, may_be_figures)):
        return None
    start, columns, titles, notes = opening
    rows = _data_rows(head[start][1], chain(head[start + 1 :], lines), notes)
    try:
        reading = read_rows(columns, rows, setting, titles, notes)
    except IrregularError:
        return None
    except UnclearError as error:
        if error.is_only_figures:
            raise
        return None
    return (reading, [*titles, *notes]) if reading and not reading.is_a_list else None


def _opening(
    head: list[Row], may_be_figures: Screen
) -> tuple[int, list[Column], list[str], list[str]] | None:
    """The header's place, the columns, the titles, and any other lines above them."""
    rows = [list(cells) for _, cells in head]
    start = next((at for at, cells in enumerate(rows[:_TITLE_LINES]) if names_the_plain_form(cells)), None)
    if (start is None and is_small(rows)) or not may_be_figures(head):
        return None
    if start is not None:
        columns = flat_columns(rows[start], rows[start + 1 :])
        above = [": ".join(filter(None, map(str.strip, cells))) for cells in rows[:start]]
        return (start, columns, [], above) if columns else None
    *preamble, table = blocks_of([(number, cells) for (number, _), cells in zip(head, rows, strict=True)])
    if (
        not table.rows
        or table.rows[0] not in rows
        or is_small(table.rows)
        or any(each.rows for each in preamble)
    ):
        return None
    columns = flat_columns(table.rows[0], table.rows[1:])
    if not columns or any(cells[0].startswith(" ") for cells in table.rows):
        return None
    return (
        rows.index(table.rows[0]),
        columns,
        with_details([*preamble, table])[-1].titles,
        [line for each in preamble for line in each.notes],
    )


def _data_rows(header: Sequence[str], lines: Iterable[Row], notes: list[str]) -> Iterator[Row]:
    """Adds the lines of text below the table to `notes`."""
    width, first, is_plain = len(header), header[0], names_the_plain_form(header)
    is_split = split_dimensions(header, header) is not header
    after_gap = after_text = False
    for line in lines:
        cells = line[1]
        if len(cells) != width or not cells[-1] or cells[0] == first or after_gap or after_text:
            check_columns(len(cells), line[0])
            filled = [text for cell in cells if (text := cell.strip())]
            if not filled or list(cells) == header:
                after_gap = True
                continue
            if filled == [cells[0].strip()]:
                if not is_period(filled[0]):
                    notes += filled
                    after_text = not is_plain
                continue
            if any(map(str.strip, cells[width:])):
                raise too_many_cells(len(cells), width, line[0])
            is_header = cells[0] == first != "" or (after_gap and not any(map(is_amount, filled[1:])))
            if after_text or (is_header and not is_plain):
                raise IrregularError
            after_gap = False
        yield (line[0], split_dimensions(header, cells)) if is_split else line
