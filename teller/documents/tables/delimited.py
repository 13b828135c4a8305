"""CSV, TSV and plain text.

The `csv` module is not used: it has one quoting rule for a whole file, and a quote that opens a sentence
makes it swallow the rows that follow. Here a cell is quoted only if its quotes close at the cell's end.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from teller.documents.punctuation import marks_outside_quotes
from teller.documents.tables.columns import HEADER_WITHIN_ROWS, Columns, Line, Record, is_blank
from teller.documents.tables.limits import (
    MAX_CELL_CHARACTERS,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_PASSAGE_CELLS,
    MAX_PASSAGES,
    TableError,
    check_cells,
    check_characters,
    check_columns,
    check_rows,
)
from teller.text.cells import is_amount
from teller.text.ratings import is_verdict

_DELIMITERS = ("\t", ",", ";", "|")
_WHOLE_LINE = "\n"
_FEW_ROWS = 4
_QUOTED = r' *+"(?P<quoted>(?:[^"]++|"")*+)" *+'
_BACKSLASHED = r' *+"(?P<backslashed>(?:[^"\\\n]++|\\.)*+)" *+'
_UNCLOSED = re.compile(r' *+"[^"\n]*+(?!")')
_NOT_DATA = re.compile(r"#( .*)?|[-:=+ ]{3,}")


def delimited_records(text: str, columns: Columns, *, is_table: bool) -> Iterator[Record]:
    """`is_table` says that the file's name promises CSV or TSV, and so that quotes may wrap a cell."""
    heads = {delimiter: _head(text, delimiter) for delimiter in _DELIMITERS}
    if lines := _under_header(text, heads, columns, is_table):
        return columns.records(next(lines), lines)
    if len(columns.required) > 1 or _delimiter(heads, is_table):
        raise columns.missing(cells for head in heads.values() for _, cells in head[:5])
    return columns.records((0, columns.required), _whole_lines(text, is_table))


def delimited_lines(text: str, column: str) -> Iterator[Line]:
    """The lines of a CSV or TSV file, whatever its columns. A plain list has one cell in each line."""
    heads = {delimiter: _head(text, delimiter) for delimiter in _DELIMITERS}
    columns = Columns([column], [])
    found = _header(heads, columns, is_table=True)
    delimiter = _delimiter(heads, is_table=True)
    if found and (len(found[1][1]) > 1 or not delimiter):
        delimiter = found[0] if len(found[1][1]) > 1 else None
    lines = _lines(text, delimiter or _WHOLE_LINE)
    return (line for line in lines if line[0] > 1 or not str(line[1][0]).startswith("sep="))


def within_header(header: Line, lines: Iterable[Line]) -> Iterator[Line]:
    """The lines below the header, without comments and rules. One wider than the header is refused."""
    width = len(header[1])
    for number, cells in lines:
        if number <= header[0]:
            continue
        filled = [str(cell).strip() for cell in cells if not is_blank(cell)]
        if len(cells) < width and filled and _NOT_DATA.fullmatch(filled[0]):
            continue
        if not all(map(is_blank, cells[width:])):
            raise too_many_cells(len(cells), width, number)
        yield number, cells


def too_many_cells(count: int, width: int, row: int) -> TableError:
    cure = "put double quotes around any cell that holds the separator"
    return TableError(f"it has {count} cells, but the header has {width}: {cure}", row)


def _header(heads: dict[str, list[Line]], columns: Columns, is_table: bool) -> tuple[str, Line] | None:
    """The delimiter under which the header has most of the columns, and that header."""
    found = [
        (delimiter, head[at])
        for delimiter, head in heads.items()
        if (at := columns.header_at(head)) is not None and _is_believable(head, at, columns, is_table)
    ]
    return max(found, key=lambda each: (len(columns.places(each[1][1])), len(each[1][1])), default=None)


def _under_header(
    text: str, heads: dict[str, list[Line]], columns: Columns, is_table: bool
) -> Iterator[Line] | None:
    """The header, and then the lines below it."""
    if not (found := _header(heads, columns, is_table)):
        return None
    delimiter, header = found
    lines = _whole_lines(text, is_table) if len(header[1]) == 1 else _lines(text, delimiter)
    return chain([header], within_header(header, lines))


def _head(text: str, delimiter: str) -> list[Line]:
    """The first lines that hold anything."""
    lines = _lines(text[: 2 * MAX_CELL_CHARACTERS], delimiter, strict=False)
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


def _delimiter(heads: dict[str, list[Line]], is_table: bool) -> str | None:
    """What parts the file's columns, or None for a list of sentences. A table must never pass for a list."""
    rows = {delimiter: _table_rows(head, is_table) for delimiter, head in heads.items()}
    # Commas also stand inside cells, as in "1,5;2,5", so any other delimiter that parts as many rows wins.
    best = max(rows, key=lambda delimiter: (rows[delimiter], delimiter != ","))
    return best if rows[best] else None


def _table_rows(head: list[Line], is_table: bool) -> int:
    """How many of the lines are rows of a table, whatever titles and notes stand around them."""
    rows = [cells for _, cells in head]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    parted = Counter(len(cells) for cells in rows if _is_parted(cells))
    for cells, below in pairwise(rows):
        is_header = len(cells) > 1 and len(below) > 1 and all(map(str.strip, map(str, cells[1:2])))
        if is_header and _are_names(cells) and (_is_parted(cells) or (is_table and len(below) == len(cells))):
            return max(widths.values())
    most = max(parted.values(), default=0)
    return most if is_table and (2 * parted.total() >= len(rows) or most > _FEW_ROWS) else 0


def _is_parted(cells: Sequence[object]) -> bool:
    """In prose a space or a closing quote follows each comma, except inside a number such as 4,000."""
    texts = [str(cell) for cell in cells]
    if len(texts) > 1 and texts[-1].startswith(" ") and not texts[-1].endswith("."):
        last = texts[-1].strip()
        if is_amount(last) or is_verdict(last):
            return True
    in_words = any(character.isalpha() for character in "".join(texts)[:200])
    return any(
        cell[:1] not in ("", " ", '"', "”", "’")
        and not (in_words and re.search(r"(?<!\d)\d{1,3}$", before[-4:]) and re.match(r"\d{3}(?!\d)", cell))
        for before, cell in pairwise(texts)
    )


def _whole_lines(text: str, is_table: bool) -> Iterator[Line]:
    if is_table:
        return _lines(text, _WHOLE_LINE)
    check_rows(text.count("\n") - 1)
    return ((number, [line]) for number, line in enumerate(text.split("\n"), start=1))


def _lines(text: str, delimiter: str, *, strict: bool = True) -> Iterator[Line]:
    """Each row's cells, with the number of the line on which it starts."""
    if strict:
        _check_counts(text, delimiter)
    cells, is_checked = 0, not strict
    for rows, (start, line) in enumerate(_lines_from(text, delimiter, 0, strict=strict)):
        yield line
        check_rows(rows - 1)
        check_cells(cells := cells + len(line[1]))
        # Most files end, or are refused as too many passages, before it is worth looking ahead.
        if not is_checked and (rows > 2 * MAX_PASSAGES or cells > 1.2 * MAX_PASSAGE_CELLS):
            _check_widths(text, delimiter, start)
            is_checked = True


def _check_counts(text: str, delimiter: str) -> None:
    """Counting the separators outside quotes takes a moment; reading a million rows first would not."""
    marks = marks_outside_quotes(text, delimiter + "\n", MAX_CELLS)
    if crowded := re.match(rb"(?:[^\n]{0,%d}+\n)*+[^\n]{%d}" % (MAX_COLUMNS - 1, MAX_COLUMNS), marks):
        marks = marks[: crowded.end()]  # That row is refused by name when it is reached.
    check_rows(marks.count(b"\n") - 1)
    check_cells(len(marks))


def _check_widths(text: str, delimiter: str, start: int) -> None:
    """Skips to the first row with too many columns or too long a cell, and reads it, which refuses it."""
    ends, most = re.escape(delimiter) + r"\n", f"{{0,{MAX_CELL_CHARACTERS}}}+"
    quoted = rf' *+"[^"]{most}(?:""[^"]{most})*+" *+'
    backslashed = _BACKSLASHED.replace("?P<backslashed>", "?:")
    cell = rf"(?>(?:{quoted}|{backslashed})(?![^{ends}])|[^{ends}]{most})"
    others = "" if delimiter == _WHOLE_LINE else rf"(?:{re.escape(delimiter)}{cell}){{0,{MAX_COLUMNS - 1}}}+"
    if within := re.compile(rf"(?:{cell}{others}\n)*+").match(text, start):
        next(_lines_from(text, delimiter, within.end(), strict=True))


def _lines_from(text: str, delimiter: str, start: int, *, strict: bool) -> Iterator[tuple[int, Line]]:
    """Each row from `start` on, after its own place in the text."""
    ends = re.escape(delimiter) + r"\n"
    pattern = re.compile(
        rf"(?:(?:{_QUOTED}|{_BACKSLASHED})(?![^{ends}])|(?P<bare>[^{ends}]*+))(?P<end>[{ends}]|\Z)"
    )
    cells: list[str] = []
    number = 1 + text.count("\n", 0, start)
    for cell in pattern.finditer(text, start):
        if cell["quoted"] is not None:
            cells.append(cell["quoted"].replace('""', '"'))
        elif cell["backslashed"] is not None:
            cells.append(re.sub(r'\\(["\\])', r"\1", cell["backslashed"]))
        elif strict and delimiter in ",;" and _UNCLOSED.match(text, cell.start()):
            raise TableError("a double quote opens a cell and is never closed: close or remove it", number)
        else:
            cells.append(cell["bare"])
        if strict:
            check_characters(len(cells[-1]), "a cell", number)
        if cell["end"] in {"\n", ""}:
            yield start, (number, cells)
            number += text.count("\n", start, cell.end())
            cells, start = [], cell.end()
        elif strict:
            check_columns(len(cells) + 1, number)
        elif len(cells) > MAX_COLUMNS:
            yield start, (number, cells)
            return
