"""A grid of cells to series, whichever way the table is laid out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from teller.documents.tables.layout import Table, lone_text, read_layout
from teller.statistics.tables.assembly import Assembly, is_plain_form
from teller.statistics.tables.columns import Column, columns_of, gives_no_figure, is_period
from teller.statistics.tables.gathering import Row
from teller.statistics.tables.ons import read_ons_table
from teller.statistics.tables.options import Reading, Setting, UnclearError
from teller.statistics.tables.releases import release_date
from teller.text.cells import names_the_title
from teller.text.figure_cells import figure_in
from teller.text.table_headers import role_named
from teller.text.table_titles import read_titles

SAMPLED_ROWS = 300
FEW_ROWS = 200

Cells = Sequence[str]


def read_grid(grid: Sequence[Cells], setting: Setting, notes: Sequence[str] = ()) -> Reading | None:
    """None unless it gives figures for periods. Its titles and notes are rows of one cell.

    `notes` are lines from elsewhere in the file. Raises `UnclearError` if it can be read in several ways.
    """
    rows = [row for row in grid if any(cell.strip() for cell in row)]
    filled = [at for at, row in enumerate(rows) if not lone_text(row)]
    if not filled:
        return None
    first, last = filled[0], filled[-1] + 1
    above, below = ([" ".join(row[0].split()) for row in part] for part in (rows[:first], rows[last:]))
    body = rows[first:last]
    if names_the_title(body[0][0].strip()) and is_period(body[-1][0].strip()):
        return read_ons_table(body, setting)
    is_flat = len(filled) == len(body) and not any(row[0][:1] in (" ", "\xa0") for row in body)
    if is_flat and (columns := flat_columns(body[0], body[1:SAMPLED_ROWS])):
        return read_rows(columns, enumerate(body[1:], start=first + 2), setting, above, [*below, *notes])
    table = read_layout(rows)
    columns, flattened = _flattened(table)
    return read_rows(columns, flattened, setting, table.titles, [*table.notes, *notes])


def flat_columns(header: Cells, sample: Sequence[Cells]) -> list[Column] | None:
    """The columns of a table with one header row, a period in each row or column, and every label filled."""
    header, sample = split_dimensions(header, header), [split_dimensions(header, row) for row in sample]
    names = [" ".join(cell.split()) for cell in header]
    if not sample or not all(names[1 : len("|".join(names).rstrip("|").split("|"))]):
        return None
    columns = columns_of([(name,) if name else () for name in names], sample)
    if is_plain_form([replace(each, headers=(name,)) for each, name in zip(columns, names, strict=True)]):
        return [
            replace(each, role="period") if name.casefold() == "period" else each
            for each, name in zip(columns, names, strict=True)
        ]
    valued = [at for at, each in enumerate(columns) if each.role == "value"]
    dating = [at for at, each in enumerate(columns) if each.role == "period"]
    opening = [cell for at in valued for cell in sample[0][at : at + 1] if not gives_no_figure(cell.strip())]
    is_header = not any(figure_in(name) and not is_period(name) for name in names)
    is_filled = all(row[at].strip() for row in sample for at in dating[:1] or [0] if at < len(row))
    has_periods = dating or sum(bool(columns[at].period) for at in valued) > 1
    is_data = all(figure_in(" ".join(cell.split())) for cell in opening) or any(
        figure_in(cell.strip()) for cell in opening
    )
    return columns if valued and has_periods and is_header and is_filled and is_data else None


def split_dimensions(header: Cells, row: Cells) -> Cells:
    """Eurostat's TSV has all its dimensions in the first cell: "unit,sex,geo\\TIME_PERIOD"."""
    if not re.fullmatch(r"\w+(?:,\w+)*\\\w+", header[0].strip()):
        return row
    return [*row[0].partition("\\")[0].split(","), *row[1:]]


def read_rows(
    columns: list[Column], rows: Iterable[Row], setting: Setting, titles: list[str], notes: list[str]
) -> Reading | None:
    """`notes` may grow while the rows are read."""
    if not any(each.role == "value" for each in columns):
        return None
    assembly = Assembly(columns, rows, setting)
    published_at, remarks = release_date([*titles, *notes], setting)
    try:
        reading = assembly.reading(read_titles(titles, notes), published_at)
    except UnclearError as error:
        is_tidy = any(each.role == "value" and role_named(each.heading) == "value" for each in columns)
        worded = {"label", "ignored"} | ({"place", "title"} if assembly.rows <= FEW_ROWS else set())
        error.is_only_figures = is_tidy or not any(each.role in worded for each in columns)
        raise
    return replace(reading, remarks=[*reading.remarks, *remarks]) if reading and reading.series else None


def _flattened(table: Table) -> tuple[list[Column], list[Row]]:
    """With a column for each level of sections, and for each distinct stack of headers."""
    depth = max((len(row.sections) for row in table.rows), default=0)
    places: dict[tuple[bool, tuple[str, ...], int], int] = {}
    keyed = []
    for row in table.rows:
        seen: Counter[object] = Counter()
        cells = {}
        for is_value, cell in (
            *((False, each) for each in row.labels),
            *((True, each) for each in row.values),
        ):
            seen[is_value, cell.headers] += 1
            cells[key := (is_value, cell.headers, seen[is_value, cell.headers])] = cell.text
            places.setdefault(key, len(places))
        keyed.append(cells)
    order = sorted(places, key=lambda key: key[0])
    rows = [[cells.get(key, "") for key in order] for cells in keyed]
    columns = columns_of([key[1] for key in order], rows[:SAMPLED_ROWS], sum(not key[0] for key in order))
    sections = [[*row.sections, *[""] * (depth - len(row.sections))] for row in table.rows]
    return (
        [*[Column((), "label", is_section=True)] * depth, *columns],
        [(0, [*above, *row]) for above, row in zip(sections, rows, strict=True)],
    )
