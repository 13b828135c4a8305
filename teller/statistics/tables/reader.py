"""A grid of cells to series, whichever way the table is laid out."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from teller.documents.tables.layout import lone_text, read_layout, tidied
from teller.documents.tables.limits import MAX_PASSAGES
from teller.statistics.tables.assembly import assemble
from teller.statistics.tables.columns import (
    SAMPLED_ROWS,
    Column,
    columns_of,
    gives_no_figure,
    is_period,
    is_plain_form,
)
from teller.statistics.tables.crosstabs import flattened, overflowing
from teller.statistics.tables.gathering import DESCRIBING, Gathered, Row
from teller.statistics.tables.margins import with_details_as_lines, without_footnote_numbers
from teller.statistics.tables.ons import read_ons_table
from teller.statistics.tables.options import Reading, Setting, UnclearError
from teller.statistics.tables.releases import release_date
from teller.text.cells import is_amount, names_the_title
from teller.text.figure_cells import figure_in
from teller.text.period_cells import is_part_of_a_year, year_beside
from teller.text.table_details import read_details
from teller.text.table_headers import is_of_sdmx, role_named
from teller.text.table_titles import read_titles

FEW_ROWS = 200

Cells = Sequence[str]


def read_grid(grid: Sequence[Cells], setting: Setting, notes: Sequence[str] = ()) -> Reading | None:
    """None unless it gives figures for periods. Its titles and notes are rows of one cell.

    `notes` are lines from elsewhere in the file. Raises `UnclearError` if it can be read in several ways.
    """
    grid = _with_years(without_footnote_numbers(with_details_as_lines(grid), notes))
    rows, indents = tidied(grid)
    filled = [at for at, row in enumerate(rows) if not lone_text(row)]
    if not filled or len(rows[0]) == 1:
        return None
    first, last = filled[0], filled[-1] + 1
    above, below = ([row[0] for row in part] for part in (rows[:first], rows[last:]))
    body = rows[first:last]
    if names_the_title(body[0][0]) and is_period(body[-1][0]):
        return read_ons_table(body, setting)
    has_sections = any(indents[first:last]) or any(lone_text(row) and not is_period(row[0]) for row in body)
    columns = flat_columns(body[0], body[1:SAMPLED_ROWS])
    if columns and (is_plain_form(columns) or not (has_sections or _has_years_as_sections(body, columns))):
        flat = (
            (number, split_dimensions(body[0], row))
            for number, row in enumerate(body[1:], first + 2)
            if row != body[0] and not lone_text(row)
        )
        return read_rows(columns, flat, setting, above, [*below, *notes])
    table = read_layout(grid)
    columns, flat_rows = flattened(table, has_merges=not setting.separator)
    reading = read_rows(columns, flat_rows, setting, table.titles, [*table.notes, *notes])
    if reading and setting.separator == "," and (row := overflowing(table)):
        raise UnclearError(
            f"the row for {row[:60]!r} has more cells than the header: "
            "put double quotes around any cell that holds a comma"
        )
    return reading


def _has_years_as_sections(body: Sequence[Cells], columns: Sequence[Column]) -> bool:
    """A period alone in its row is otherwise one whose figures are missing."""
    return columns[0].role != "period" and any(map(lone_text, body))


def _with_years(grid: Sequence[Cells]) -> list[Cells]:
    """Writes the year into "Q2" and "Q3" below "2023 Q1"."""
    rows: list[Cells] = []
    in_year = None
    for row in grid:
        first = row[0].strip() if row else ""
        if in_year and is_part_of_a_year(first):
            rows.append([f"{in_year} {first}", *row[1:]])
        else:
            rows.append([first, *row[1:]] if (in_year := year_beside(first)) else row)
    return rows


def flat_columns(header: Cells, sample: Sequence[Cells]) -> list[Column] | None:
    """The columns of a table with one header row, a period in each row or column, and every label filled."""
    header, sample = split_dimensions(header, header), [split_dimensions(header, row) for row in sample]
    names = [" ".join(cell.split()) for cell in header]
    columns = columns_of([(name,) if name else () for name in names], sample)
    if not sample or is_plain_form(columns):
        return columns if sample else None
    valued = [at for at, each in enumerate(columns) if each.role == "value"]
    dating = [at for at, each in enumerate(columns) if each.role == "period"]
    if not valued or not (dating or sum(bool(columns[at].period) for at in valued) > 1):
        return None
    is_header = not any(figure_in(name) and not is_period(name) for name in names)
    is_named = all(
        names[at] for row in sample for at, cell in enumerate(row[: len(names)]) if at and cell.strip()
    )
    is_filled = all(row[at].strip() for row in sample for at in {0, *dating[:1]} if at < len(row))
    opening = [cell for at in valued for cell in sample[0][at : at + 1] if not gives_no_figure(cell.strip())]
    is_data = not opening or any(figure_in(" ".join(cell.split())) or is_amount(cell) for cell in opening)
    return columns if is_header and is_named and is_filled and is_data else None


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
    gathered = Gathered(columns, rows)
    published_at, remarks = release_date([*titles, *notes], setting)
    frequency = setting.options.frequency or read_details(titles).period_kind
    setting = replace(setting, options=replace(setting.options, frequency=frequency))
    try:
        reading = assemble(columns, gathered, read_titles(titles, notes), setting, published_at)
    except UnclearError as error:
        is_tidy = any(each.role == "value" and role_named(each.heading) == "value" for each in columns)
        worded = {"label", "ignored"} | ({"place", "title"} if gathered.rows <= FEW_ROWS else set())
        error.is_only_figures = (
            is_plain_form(columns)
            or any(is_of_sdmx(each.heading) for each in columns)
            or not any(each.role in worded for each in columns)
            or (is_tidy and gathered.rows > FEW_ROWS)
        )
        raise
    if not reading or not reading.series or _is_a_register(columns, gathered.rows, reading):
        return None
    return replace(reading, remarks=[*reading.remarks, *remarks], is_a_list=_is_a_list(columns, gathered))


def _is_a_list(columns: Sequence[Column], gathered: Gathered) -> bool:
    """Whether one of several columns of words is different in most rows, as a column of councillors is."""
    describing = [each for each in columns if each.role in DESCRIBING]
    worded = [at for at, each in enumerate(describing) if each.role == "label" and not each.is_section]
    if len(worded) < 2 or is_plain_form(columns) or gathered.rows > MAX_PASSAGES:
        return False
    return any(2 * len({run.cells[at] for run in gathered.runs}) > gathered.rows for at in worded)


def _is_a_register(columns: Sequence[Column], rows: int, reading: Reading) -> bool:
    """Whether each row is an event on a day of its own, such as a payment, and no measure recurs."""
    days = {period for each in reading.series[:SAMPLED_ROWS] for period in each.periods[:2]}
    is_dated = any(each.role == "period" for each in columns) and all(
        each.frequency == "day" for each in days
    )
    is_worded = any(each.role == "label" for each in columns) and not reading.is_plain
    return (
        is_dated
        and is_worded
        and len(days) > 1
        and 2 * len({(each.labels, each.place) for each in reading.series}) > rows
    )
