"""A table with sections or several rows of headers, as plain rows and columns."""

from collections import Counter

from teller.documents.tables.layout import Table
from teller.statistics.tables.columns import SAMPLED_ROWS, Column, columns_of, is_period
from teller.statistics.tables.gathering import Row
from teller.text.cells import is_total
from teller.text.table_units import shares_unit, unit_named, without_unit


def flattened(table: Table, *, has_merges: bool) -> tuple[list[Column], list[Row]]:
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
    columns = columns_of(
        _with_units([key[1] for key in order], has_merges=has_merges),
        rows[:SAMPLED_ROWS],
        sum(not key[0] for key in order),
    )
    sections = [[*row.sections, *[""] * (depth - len(row.sections))] for row in table.rows]
    return (
        [*[Column((), "label", is_section=True)] * depth, *columns],
        [(0, [*above, *row]) for above, row in zip(sections, rows, strict=True)],
    )


def _with_units(stacks: list[tuple[str, ...]], *, has_merges: bool) -> list[tuple[str, ...]]:
    """A blank in a row of units continues the unit on its left, unless merged cells would have shown that."""
    filled = stacks[:1]
    for stack in stacks[1:]:
        left = filled[-1]
        unit = unit_named(left[-1]) if stack and len(left) == len(stack) + 1 else None
        is_alike = (
            unit and not any(without_unit(each)[1] for each in stack) and shares_unit(stack[-1], "", unit)
        )
        goes_on = is_alike and (is_period(stack[-1]) or not (has_merges or is_total(stack[-1])))
        filled.append((*stack, left[-1]) if goes_on else stack)
    return filled


def overflowing(table: Table) -> str | None:
    """The label of a row in which 1,500 has become two cells."""
    for row in table.rows:
        if len(row.values) > 1 and row.values[0].headers and not row.values[-1].headers:
            return ", ".join(each.text for each in row.labels) or row.values[0].text
    return None
