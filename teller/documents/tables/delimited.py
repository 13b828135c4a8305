"""CSV, TSV and plain text.

The `csv` module is not used: it has one quoting rule for a whole file, and a quote that opens a sentence
makes it swallow the rows that follow. Here a cell is quoted only if its quotes close at the cell's end.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from teller.documents.tables.columns import HEADER_WITHIN_ROWS, Columns, Line, Record, is_blank
from teller.documents.tables.limits import MAX_ROWS, TableError, check_columns, check_rows

_DELIMITERS = ("\t", ",", ";", "|")
_WHOLE_LINE = "\n"
_QUOTED = r' *+"(?P<quoted>(?:[^"]++|"")*+)" *+'
_BACKSLASHED = r' *+"(?P<backslashed>(?:[^"\\\n]++|\\.)*+)" *+'
_UNCLOSED = re.compile(r' *+"[^"\n]*+(?!")')
_NOT_DATA = re.compile(r"#( .*)?|[-:=+ ]{3,}")


def delimited_records(text: str, columns: Columns, *, is_table: bool) -> Iterator[Record]:
    """`is_table` says that the file's name promises CSV or TSV, and so that quotes may wrap a cell."""
    heads = {delimiter: _head(text, delimiter) for delimiter in _DELIMITERS}
    found = [
        (len(columns.places(head[at][1])), len(head[at][1]), delimiter, at)
        for delimiter, head in heads.items()
        if (at := columns.header_at(head)) is not None and _is_believable(head, at, columns, is_table)
    ]
    if not found:
        if len(columns.required) > 1 or any(_is_another_table(head, is_table) for head in heads.values()):
            raise columns.missing(cells for head in heads.values() for _, cells in head[:5])
        return columns.records((0, columns.required), _whole_lines(text, is_table))
    _, width, delimiter, at = max(found, key=lambda candidate: candidate[:2])
    header = heads[delimiter][at]
    lines = _whole_lines(text, is_table) if width == 1 else _lines(text, delimiter)
    return columns.records(header, _below(header, lines))


def _head(text: str, delimiter: str) -> list[Line]:
    """The first lines that hold anything."""
    lines = _lines(text[:200_000], delimiter, strict=False)
    return list(islice((line for line in lines if not all(map(is_blank, line[1]))), HEADER_WITHIN_ROWS))


def _is_believable(head: list[Line], at: int, columns: Columns, is_table: bool) -> bool:
    """In a list of sentences, one may open with the column's name and a comma, or be that word alone."""
    cells = head[at][1]
    if len(columns.places(cells)) > 1:
        return True
    if len(cells) == 1 and not is_table:
        return at <= (3 if str(cells[0]).strip().casefold() in columns.required else 0)
    return is_table or (_are_names(cells) and all(len(below) > 1 for _, below in head[at + 1 : at + 3]))


def _are_names(cells: Sequence[object]) -> bool:
    return all(re.fullmatch(r"[\w#/-]*( [\w()]+){0,2}", str(cell).strip()) for cell in cells)


def _is_another_table(head: list[Line], is_table: bool) -> bool:
    """Whether this has columns, only not the one wanted. Its rows must not pass for sentences."""
    widths = {len(cells) for _, cells in head[-10:]}
    if len(head) < 2 or len(widths) > 1 or widths == {1}:
        return False
    # In prose a space follows each comma.
    unspaced = not any(str(cell).startswith(" ") for _, cells in head for cell in cells[1:])
    named = any(len(cells) in widths and _are_names(cells) for _, cells in head[:5])
    return (named and (is_table or unspaced)) or (is_table and unspaced and not _only_thousands(head))


def _only_thousands(head: list[Line]) -> bool:
    return all(re.match(r"\d{3}\b|$", str(cell)) for _, cells in head for cell in cells[1:])


def _below(header: Line, lines: Iterator[Line]) -> Iterator[Line]:
    width = len(header[1])
    for number, cells in lines:
        if number <= header[0]:
            continue
        filled = [str(cell).strip() for cell in cells if not is_blank(cell)]
        if len(cells) < width and filled and _NOT_DATA.fullmatch(filled[0]):
            continue
        if not all(map(is_blank, cells[width:])):
            raise TableError(
                f"it has {len(cells)} cells, but the header has {width}: "
                "put double quotes around any cell that holds the separator",
                number,
            )
        yield number, cells


def _whole_lines(text: str, is_table: bool) -> Iterator[Line]:
    if is_table:
        return _lines(text, _WHOLE_LINE)
    check_rows(text.count("\n") - 1)
    return ((number, [line]) for number, line in enumerate(text.split("\n"), start=1))


def _lines(text: str, delimiter: str, *, strict: bool = True) -> Iterator[Line]:
    """Each row's cells, with the number of the line on which it starts."""
    if text.count("\n") > MAX_ROWS:
        # Counting the line breaks outside quotes takes a moment; reading a million rows first would not.
        check_rows(re.sub(r'"[^"]*"', "", text).count("\n") - 1)
    ends = re.escape(delimiter) + r"\n"
    pattern = re.compile(
        rf"(?:(?:{_QUOTED}|{_BACKSLASHED})(?![^{ends}])|(?P<bare>[^{ends}]*+))(?P<end>[{ends}]|\Z)"
    )
    cells: list[str] = []
    number, start, count = 1, 0, 0
    for cell in pattern.finditer(text):
        if cell["quoted"] is not None:
            cells.append(cell["quoted"].replace('""', '"'))
        elif cell["backslashed"] is not None:
            cells.append(re.sub(r'\\(["\\])', r"\1", cell["backslashed"]))
        elif strict and delimiter in ",;" and _UNCLOSED.match(text, cell.start()):
            raise TableError("a double quote opens a cell and is never closed: close or remove it", number)
        else:
            cells.append(cell["bare"])
        if cell["end"] in {"\n", ""}:
            yield number, cells
            number += text.count("\n", start, cell.end())
            cells, start, count = [], cell.end(), count + 1
            check_rows(count - 2)
        elif strict:
            check_columns(len(cells) + 1, number)
