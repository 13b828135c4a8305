"""What each column of a table is for, from its headers and its first rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from teller.statistics.tables.calendar import readings_of
from teller.text.cells import is_withheld
from teller.text.column_names import name_words
from teller.text.figure_cells import figure_in, is_no_figure, status_flag, without_flag
from teller.text.period_cells import is_part_of_a_year, period_readings, period_within
from teller.text.table_headers import Role, dates_an_event, is_code, is_dimension, is_uncertainty, role_named
from teller.text.table_places import are_places, place_coded

_PARTS = {"month": "M", "quarter": "Q", "qtr": "Q", "day": "D", "week": "W"}
_LONGEST_LABEL = 30


@dataclass(frozen=True)
class Column:
    headers: tuple[str, ...]
    """From the top header row down. Those of a column of figures lack its period."""
    role: Role
    period: str = ""
    """Of a column of figures, what its headers say of their period. Of "period", the prefix of a number."""
    is_section: bool = False

    @property
    def heading(self) -> str:
        return self.headers[-1] if self.headers else ""


def is_period(text: str) -> bool:
    return bool(period_readings(without_flag(text)[0]))


def gives_no_figure(cell: str) -> bool:
    return is_no_figure(cell) or is_withheld(cell)


def columns_of(
    headers: Sequence[tuple[str, ...]], sample: Sequence[Sequence[str]], labels: int | None = None
) -> list[Column]:
    """`labels` is how many columns at the left are known to hold no figures."""
    cells = [
        [text for row in sample if at < len(row) and (text := row[at].strip())] for at in range(len(headers))
    ]
    named = [role_named(each[-1]) if each else None for each in headers]
    has_value = "value" in named and all(len(each) <= 1 for each in headers)
    is_tidy = has_value and "period" in named and named.count("value") == 1
    columns = [
        _column(
            headers[at], named[at], cells[at], is_first=at == 0, is_label=at < (labels or 0), is_tidy=is_tidy
        )
        for at in range(len(headers))
    ]
    has_rows_dated = any(each.role == "period" and not each.period for each in columns)
    columns = [_dated(each, within=not has_rows_dated) if each.role == "value" else each for each in columns]
    return _with_names_for_codes(columns, cells)


def _column(
    headers: tuple[str, ...],
    named: Role | None,
    cells: list[str],
    *,
    is_first: bool,
    is_label: bool,
    is_tidy: bool,
) -> Column:
    heading = headers[-1] if headers else ""
    given = [cell for cell in cells if not gives_no_figure(cell)]
    figures = sum(figure_in(cell) is not None for cell in given)
    is_numeric = (
        2 * figures >= len(given) and len(given) + (not cells) > 0
        if given
        else len(set(cells) - {"F"}) == 0 or not all(map(str.isalpha, cells))
    )
    may_date = (named == "period" or (is_first and not named)) and not dates_an_event(heading)
    if may_date and (prefix := _period_prefix(heading, given, is_named=named == "period")) is not None:
        return Column(headers, "period", prefix)
    if named == "value" or (
        named in ("place", "title", "unit")
        and is_numeric
        and given
        and not is_label
        and not is_first
        and not is_tidy
    ):
        return Column(headers, "value" if is_numeric or is_tidy else "label")
    if (
        named == "flag"
        and any(len(cell) > 3 and not status_flag(cell) for cell in given)
        and name_words(heading) == "status"
    ):
        return Column(headers, "label")
    if any(map(is_uncertainty, headers)) or (
        dates_an_event(heading) and given and not is_label and not is_first and all(map(is_period, given))
    ):
        return Column(headers, "ignored")
    if named and named != "period":
        return Column(headers, named)
    if is_numeric and not (is_label or is_first or is_tidy or named):
        return Column(headers, "value" if headers else "ignored")
    if is_first and not heading and cells == [str(number) for number in range(len(cells))]:
        return Column(headers, "ignored")  # the index that pandas writes
    if is_tidy and is_numeric and not is_dimension(heading) and any("." in cell for cell in given):
        return Column(headers, "ignored")
    if 2 * sum(len(cell.split()) > _LONGEST_LABEL for cell in given) > len(given):
        return Column(headers, "ignored")
    return Column(headers, "label")


def _period_prefix(heading: str, cells: list[str], *, is_named: bool) -> str | None:
    """None unless the column holds periods. Not empty if it holds only parts of years."""
    if any(map(is_period, cells)) or (is_named and any(re.fullmatch(r"\d{6}|\d{8}", cell) for cell in cells)):
        dated = sum(
            bool(readings_of(cell)[0]) if is_named else is_period(cell) or is_part_of_a_year(cell)
            for cell in cells
        )
        is_whole = dated == len(cells) or (is_named and 2 * dated >= len(cells))
        return "" if is_whole and not any(map(is_part_of_a_year, cells)) else None
    prefix = _PARTS.get(name_words(heading).partition("_")[0])
    if prefix and cells and all(re.fullmatch(r"\d\d?", cell) or is_part_of_a_year(cell) for cell in cells):
        return prefix
    return None


def _dated(column: Column, *, within: bool) -> Column:
    """Takes the period out of the headers. A later one takes the place of an earlier."""
    whole = [each for each in column.headers if is_period(each)]
    parts = [each for each in column.headers if is_part_of_a_year(each)]
    rest = [each for each in column.headers if each not in whole and each not in parts]
    for at, header in enumerate(rest if within and not whole else ()):
        text, flag = without_flag(header)
        if found := period_within(text) or _before_brackets(text):
            whole, rest[at] = [f"{found[0]} ({flag})" if flag else found[0]], found[1]
    period = "\t".join([*whole[-1:], *parts[-1:]])
    return replace(column, headers=tuple(filter(None, rest)), period=period)


def _before_brackets(header: str) -> tuple[str, str] | None:
    """As in "Population 2021 (thousands)"."""
    words, bracket, rest = header.partition(" (")
    found = period_within(words) if bracket else None
    return (found[0], f"{found[1]} ({rest}".strip()) if found else None


def _with_names_for_codes(columns: list[Column], cells: list[list[str]]) -> list[Column]:
    """A column of codes gives way to the column of their names beside it, which takes its role."""
    columns = list(columns)
    for at, (column, after) in enumerate(pairwise(columns[:])):
        codes, names = cells[at : at + 2]
        is_pair = len(codes) == len(names) and len({*zip(codes, names, strict=True)}) == len(
            set(codes)
        ) == len(set(names))
        is_named = (
            is_pair
            and codes
            and all(is_code(each) or each.isdigit() for each in codes)
            and not any(map(is_code, names))
        )
        is_sdmx = re.fullmatch(r"[A-Z\d_]+|[a-z\d_]+", column.heading) and re.match(
            r"[A-Z][a-z]", after.heading
        )
        if is_named and is_sdmx and {column.role, after.role}.isdisjoint({"value", "period"}):
            role = column.role if after.role == "label" and column.role != "code" else after.role
            columns[at : at + 2] = replace(column, role="ignored"), replace(after, role=role)
    if not any(each.role == "place" for each in columns):
        for at, column in enumerate(columns):
            if (
                column.role == "code"
                and cells[at]
                and all(map(place_coded, cells[at]))
                and are_places({*cells[at]})
            ):
                columns[at] = replace(column, role="place")
    seen: set[object] = set()
    for at, column in enumerate(columns):
        # Agencies repeat a period as a code and a name, or as a date and its year.
        if column.role == "period" or column.role in ("url", "released"):
            if (kind := (column.role, column.period)) in seen:
                columns[at] = replace(column, role="ignored")
            seen.add(kind)
    return columns
