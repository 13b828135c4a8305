"""Excel workbooks."""

import io
import logging
import warnings
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from teller.documents.tables.columns import HEADER_WITHIN_ROWS, Columns, Line, Record, is_blank
from teller.documents.tables.limits import MAX_COLUMNS, TableError, check_columns, check_rows, check_size

log = logging.getLogger(__name__)


def sheet_records(data: bytes, columns: Columns) -> list[Record]:
    """The rows of the first visible sheet that has the columns."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()))
            if "xl/workbook.xml" not in archive.namelist():
                raise TableError(
                    "it is an archive or a document, not an .xlsx workbook: save it as .xlsx or CSV"
                )
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return _records([sheet for sheet in book.worksheets if sheet.sheet_state == "visible"], columns)
    except TableError:
        raise
    except Exception as error:  # zipfile's, zlib's, the XML parser's and openpyxl's errors share no base
        raise TableError(f"the workbook is damaged ({type(error).__name__}): save it again") from error


def _records(sheets: list[Any], columns: Columns) -> list[Record]:
    opened = []
    for sheet in sheets:
        lines = _lines(sheet)
        head = list(islice(lines, HEADER_WITHIN_ROWS))
        opened.append((sheet.title, head, lines, columns.header_at(head)))
    found = [(title, head, lines, at) for title, head, lines, at in opened if at is not None]
    if found:
        title, head, lines, at = found[0]
        if len(found) > 1:
            log.warning("Only the sheet %r is read, though %r has the same columns.", title, found[1][0])
        return list(columns.records(head[at], chain(head[at + 1 :], lines)))
    filled = [(head, lines) for _, head, lines, _ in opened if head]
    if len(columns.required) == len(filled) == 1:
        listed = [
            (number, [cell for cell in cells if not is_blank(cell)]) for number, cells in chain(*filled[0])
        ]
        if all(len(cells) == 1 for _, cells in listed):
            return list(columns.records((0, columns.required), listed))
    if not filled:
        return []
    raise columns.missing(cells for head, _ in filled for _, cells in head[:5])


def _lines(sheet: Any) -> Iterator[Line]:
    # Some programs declare a size that is not the sheet's.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(values_only=True), start=1):
        if not all(map(is_blank, cells)):
            check_rows(number - 1)
            if not all(map(is_blank, cells[MAX_COLUMNS:])):
                check_columns(len(cells), number)
            yield number, cells[:MAX_COLUMNS]
