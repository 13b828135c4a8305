"""A sheet's rows as a person sees them."""

from bisect import bisect, bisect_left
from collections.abc import Sequence

from teller.documents.tables.blocks import Cells
from teller.documents.tables.columns import STRUCK, Line, Sheet
from teller.documents.tables.limits import check_cells
from teller.documents.tables.reader import cell_text


def shown_rows(sheet: Sheet, lines: Sequence[Line]) -> list[tuple[int, Cells]]:
    """Renumbered, so that a row that is left out does not look like the empty row between two tables."""
    return list(shown_by_number(sheet, lines).values())


def shown_by_number(sheet: Sheet, lines: Sequence[Line]) -> dict[int, tuple[int, Cells]]:
    """The text of the visible cells, with a merged cell repeated in each position that it covers."""
    rows = {
        number: [_indented(cell, number) for cell in cells]
        for number, cells in lines
        if not _is_cancelled(cells)
    }
    width, filled = max(map(len, rows.values()), default=0), sorted(rows)
    merges = [
        (numbers.start, range(bisect_left(filled, numbers.start), bisect_left(filled, numbers.stop)), covered)
        for numbers, places in sheet.merges
        if (covered := range(places.start, min(places.stop, width)))
    ]
    check_cells(sum(len(spanned) * len(covered) for _, spanned, covered in merges))
    for first, spanned, covered in merges:
        if covered.start < len(top := rows.get(first, [])):
            for row in (rows[filled[at]] for at in spanned):
                row += [""] * (covered.stop - len(row))
                row[covered.start : covered.stop] = [top[covered.start]] * len(covered)
    if hidden := {at for row in rows.values() for at in sheet.hidden_columns if at < len(row) and row[at]}:
        sheet.omissions.append(
            f"Parts of the sheet {sheet.name!r} were left out (hidden columns: {len(hidden)})."
        )
        rows = {
            number: [cell for at, cell in enumerate(row) if at not in hidden] for number, row in rows.items()
        }
    gone = sorted([*sheet.hidden_rows, *(number for number, _ in lines if number not in rows)])
    return {number: (number - bisect(gone, number), row) for number, row in rows.items() if any(row)}


def _is_cancelled(cells: Sequence[object]) -> bool:
    """Values mean nothing once their label is struck out."""
    return next((cell for cell in cells if cell is not None), None) is STRUCK


def _indented(cell: object, number: int) -> str:
    shown = ", ".join(map(str, cell)) if isinstance(cell, list) else "" if cell is None else str(cell)
    text = cell_text(shown, "a cell", number)
    return " " * (len(shown) - len(shown.lstrip(" \xa0"))) + text if text else ""
