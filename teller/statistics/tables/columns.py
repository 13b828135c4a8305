"""What each column of a table is for, from its headers and its first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from teller.statistics.tables.calendar import readings_of
from teller.text.cells import is_amount, is_withheld
from teller.text.column_names import name_words
from teller.text.figure_cells import (
    ends_with_a_plan,
    figure_in,
    is_no_figure,
    narrowed,
    status_flag,
    without_flag,
)
from teller.text.period_cells import is_part_of_a_year, period_readings, period_within, without_marks
from teller.text.table_headers import (
    Role,
    dates_an_event,
    is_a_count,
    is_code,
    is_dimension,
    is_numbered,
    is_of_sdmx,
    is_uncertainty,
    role_named,
)
from teller.text.table_places import are_places, place_coded

SAMPLED_ROWS = 300
_PARTS = {"month": "M", "quarter": "Q", "qtr": "Q", "day": "D", "week": "W"}
_LONGEST_LABEL = 30
_CELLS_TRIED = 25
_PLAIN_FORM = {"series", "period", "value"}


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
    return bool(period_readings(without_flag(without_marks(text))[0]))


def gives_no_figure(cell: str) -> bool:
    return is_no_figure(cell) or is_withheld(cell)


def is_plain_form(columns: Sequence[Column]) -> bool:
    return names_the_plain_form([each.heading for each in columns])


def names_the_plain_form(header: Sequence[str]) -> bool:
    return set(map(name_words, header)) >= _PLAIN_FORM


def columns_of(
    headers: Sequence[tuple[str, ...]], sample: Sequence[Sequence[str]], labels: int = 1
) -> list[Column]:
    """`labels` is how many columns at the left are known to hold no figures."""
    cells = [
        [text for row in sample if at < len(row) and (text := narrowed(row[at].strip()))]
        for at in range(len(headers))
    ]
    headings = [each[-1] if each else "" for each in headers]
    is_plain = names_the_plain_form(headings)
    # In a row of countries, "MAR" is not a month, nor "SE" a standard error.
    coded = {each for each in headings if place_coded(each)}
    are_coded = len(coded - {"SE", "CV", "CI"}) > 1 and 2 * len(coded) >= len(headings) - 1
    named = [None if are_coded and each in coded else role_named(each) for each in headings]
    has_one_value = is_plain or any(map(is_of_sdmx, headings))
    labels = 0 if _opens_with_figures(headings, cells) else labels
    columns = []
    for at, (stack, role, texts) in enumerate(zip(headers, named, cells, strict=True)):
        may_date = (role == "period" or (at == 0 and not role)) and not dates_an_event(headings[at])
        prefix = _period_prefix(headings[at], texts, is_named=role == "period") if may_date else None
        if is_plain and name_words(headings[at]) in _PLAIN_FORM:
            columns.append(Column(stack, role or "label"))
        elif prefix is not None:
            columns.append(Column(stack, "period", prefix))
        elif not are_coded and any(map(is_uncertainty, stack)):
            columns.append(Column(stack, "ignored"))
        elif _are_figures(headings[at], texts) and (role == "value" or not (at < labels or has_one_value)):
            columns.append(
                Column(stack, _role_of_figures(stack, role, texts, is_alone=len(headers) == labels + 1))
            )
        else:
            columns.append(Column(stack, _role_of_words(headings[at], role, texts)))
    has_rows_dated = any(each.role == "period" and not each.period for each in columns)
    columns = [
        _dated(each, within=not has_rows_dated)
        if each.role == "value" and not (are_coded and len(each.headers) == 1)
        else each
        for each in columns
    ]
    return _with_names_for_codes(_with_plans_apart(columns), cells)


def _opens_with_figures(headings: list[str], cells: list[list[str]]) -> bool:
    """Numbers in the first column name its rows, unless it is for a period, or no other has any."""
    if (
        not cells
        or not headings[0]
        or is_numbered(headings[0])
        or not all(map(figure_in, cells[0][:_CELLS_TRIED]))
    ):
        return False
    is_alone = not any(map(is_amount, (each[0] for each in cells[1:] if each)))
    return is_period(headings[0]) or is_alone


def _are_figures(heading: str, cells: list[str]) -> bool:
    """A column with nothing in its first rows may have figures further down. One of letters has not."""
    given = [cell for cell in cells[:: 1 + len(cells) // _CELLS_TRIED] if not gives_no_figure(cell)]
    if not given:
        return (set(cells) <= {"F", "x"} and not is_dimension(heading)) or not all(map(str.isalpha, cells))
    return 2 * sum(is_amount(cell) or bool(figure_in(cell)) for cell in given) >= len(given)


def _role_of_figures(stack: tuple[str, ...], named: Role | None, cells: list[str], *, is_alone: bool) -> Role:
    """Figures with no header can be told apart only if their column `is_alone` beside the labels."""
    if not stack:
        return "value" if is_alone else "ignored"
    if cells and dates_an_event(stack[-1]) and all(map(is_period, cells)):
        return "ignored"
    if is_a_count(stack[-1]):
        return "value"
    if named in ("ignored", "code", "released", "scale", "flag") or (
        named and named != "value" and not cells
    ):
        return named
    is_whole = bool(cells) and all(map(str.isdigit, cells))
    return (
        "label" if is_whole and len(stack) == 1 and (named == "period" or is_numbered(stack[0])) else "value"
    )


def _role_of_words(heading: str, named: Role | None, cells: list[str]) -> Role:
    if named == "flag" and name_words(heading) == "status":
        return "label" if any(len(cell) > 3 and not status_flag(cell) for cell in cells) else "flag"
    if named and named not in ("period", "value"):
        return named
    is_index = not heading and cells == [str(number) for number in range(len(cells))]  # as pandas writes it
    is_prose = 2 * sum(len(cell.split()) > _LONGEST_LABEL for cell in cells) > len(cells)
    is_measured = (
        bool(cells) and all(re.fullmatch(r"-?[\d.]+", each) for each in cells) and "." in "".join(cells)
    )
    return "ignored" if is_index or is_prose or (is_measured and bool(heading)) else "label"


def _period_prefix(heading: str, cells: list[str], *, is_named: bool) -> str | None:
    """None unless the column holds periods. Not empty if it holds only parts of years."""
    cells = [cell for cell in cells if not gives_no_figure(cell)]
    if any(map(is_period, cells)) or (
        is_named
        and any(
            re.fullmatch(r"\d{5,6}|\d{8}" if "date" in heading.casefold() else r"\d{6}|\d{8}", cell)
            for cell in cells
        )
    ):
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
        text, flag = (header, None) if ends_with_a_plan(header) else without_flag(header)
        if found := period_within(text) or _before_brackets(text):
            whole, rest[at] = [f"{found[0]} ({flag})" if flag else found[0]], found[1]
    period = "\t".join([*whole[-1:], *parts[-1:]])
    return replace(column, headers=tuple(filter(None, rest)), period=period)


def _with_plans_apart(columns: list[Column]) -> list[Column]:
    """Beside "2024" or "2024 (forecast)", the column "2024 (budget)" is a series of its own."""
    bare = [without_flag(each.period)[0] for each in columns]
    counts = Counter(zip((each.headers for each in columns), bare, strict=True))
    return [
        replace(each, headers=(*each.headers, each.period.removeprefix(period).strip(" ()[]")))
        if counts[each.headers, period] > 1 and ends_with_a_plan(each.period)
        else each
        for each, period in zip(columns, bare, strict=True)
    ]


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
    return columns
