"""Finding the wanted columns among a workbook's sheets."""

import logging
from itertools import chain, islice

from teller.documents.tables.columns import HEADER_WITHIN_ROWS, Columns, Record, is_blank
from teller.documents.tables.workbook import workbook_sheets

log = logging.getLogger(__name__)


def sheet_records(data: bytes, columns: Columns) -> list[Record]:
    """The rows of the first visible sheet that has the columns. A warning names all that is left out."""
    sheets = workbook_sheets(data)
    opened = [(sheet, list(islice(sheet.lines, HEADER_WITHIN_ROWS))) for sheet in sheets]
    filled = [(sheet, head) for sheet, head in opened if head]
    found = [(sheet, head, at) for sheet, head in filled if (at := columns.header_at(head)) is not None]
    records: list[Record] = []
    if found:
        sheet, head, at = found[0]
        records = list(columns.records(head[at], chain(head[at + 1 :], sheet.lines)))
        if others := [repr(other.name) for other, _ in filled if other is not sheet]:
            log.warning("Only the sheet %r is read, and not %s.", sheet.name, " or ".join(others))
    elif filled:
        sheet, head = filled[0]
        lines = chain(head, sheet.lines) if len(columns.required) == len(filled) == 1 else ()
        listed = [(number, [cell for cell in cells if not is_blank(cell)]) for number, cells in lines]
        if not listed or any(len(cells) > 1 for _, cells in listed):
            raise columns.missing(cells for _, head in filled for _, cells in head[:5])
        records = list(columns.records((0, columns.required), listed))
    for sheet in sheets:
        for omission in sheet.omissions:
            log.warning("%s", omission)
    return records
