"""A user's file as rows: CSV, TSV, JSON, JSON Lines, xlsx or text, told apart by content."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from teller.documents.decoding import decode, visible
from teller.documents.tables.columns import Columns, Record
from teller.documents.tables.dates import read_dates
from teller.documents.tables.delimited import delimited_records
from teller.documents.tables.json_rows import json_records, looks_like_json
from teller.documents.tables.limits import MAX_MEGABYTES, TableError, check_characters, check_size
from teller.documents.tables.number_formats import Formatted
from teller.documents.tables.sheets import sheet_records
from teller.errors import InputError

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "compressed with gzip",
    b"{\\rtf": "rich text",
    b"PAR1": "Parquet",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_EMPTY_ROWS = ",;\t\n"
_EMPTY_END = 10_000
_FENCED = re.compile(r"\A(\s*+)```\w*+(\n.*)\n```\s*+\Z", re.DOTALL)


@dataclass(frozen=True)
class Row:
    number: int
    """The line of a text file, the row of a sheet, or the place in a JSON list, counted from 1."""
    _texts: Mapping[str, str]
    _times: Mapping[str, datetime]

    def text(self, column: str) -> str | None:
        """Stripped; None when the cell is empty or the file has no such column."""
        return self._texts.get(column)

    def time(self, column: str) -> datetime | None:
        """In UTC, for a column named in `dates`."""
        return self._times.get(column)


def read_table(
    path: Path, *, required: Sequence[str], optional: Sequence[str] = (), dates: Sequence[str] = ()
) -> list[Row]:
    """Every row that holds anything, or an InputError that names the file, the row and the cause."""
    columns = Columns(required, [name for name in dict.fromkeys([*optional, *dates]) if name not in required])
    with faults_of(path):
        return rows_of(_records(path, columns), required, dates)


@contextmanager
def faults_of(path: Path, sheet: str = "") -> Iterator[None]:
    """Turns a fault in reading into an InputError that names the file, the sheet and the row."""
    try:
        yield
    except TableError as error:
        place = (f", sheet {sheet!r}" if sheet else "") + (f", row {error.row}" if error.row else "")
        raise InputError(f"{path}{place}: {error}.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def rows_of(records: Iterable[Record], required: Sequence[str], dates: Sequence[str]) -> list[Row]:
    rows = [(number, _texts(number, cells, required)) for number, cells in records]
    times = {
        column: read_dates(column, [(number, texts.get(column)) for number, texts in rows])
        for column in dates
    }
    return [
        Row(number, texts, {column: found[index] for column, found in times.items() if index in found})
        for index, (number, texts) in enumerate(rows)
    ]


def table_contents(path: Path) -> bytes | str:
    """A workbook's bytes, or any other table's text."""
    check_size(path.stat().st_size)
    with path.open("rb") as file:
        # A pipe or a device declares no size.
        data = file.read(MAX_MEGABYTES * 2**20 + 1)
    return contents_of(data)


def contents_of(data: bytes) -> bytes | str:
    """As `table_contents`, for a file that is held in memory."""
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return data
    for magic, kind in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise TableError(f"it is {kind}: save it as .xlsx, CSV or plain text")
    if b"\r" in data and b"\0" not in data:
        # One emoji makes text four times the size of its bytes, so it is the bytes that are copied.
        data = data.replace(b"\r\n", b"\n")
    text = decode(data)
    if len(_CONTROL.findall(head := text[:4000])) > max(3, len(head) / 50):
        raise TableError("it is not text: save it as .xlsx, CSV or plain text")
    if re.match(r"\s*<(!doctype|html|\?xml|table)\b", text[:200], re.IGNORECASE):
        raise TableError("it is a web page or XML: save it as .xlsx, CSV or plain text")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text[-_EMPTY_END:].strip(_EMPTY_ROWS):
        # A sheet with one formatted cell far down is saved as a million rows of separators.
        text = text[: text.find("\n", len(text.rstrip(_EMPTY_ROWS))) + 1 or None]
    return (fenced[1] + fenced[2] if (fenced := _FENCED.match(text)) else text).rstrip("\x1a\0")


def is_json(path: Path, text: str) -> bool:
    return path.suffix.lower() in {".json", ".jsonl", ".ndjson"} or looks_like_json(text)


def _records(path: Path, columns: Columns) -> Iterable[Record]:
    contents = table_contents(path)
    if isinstance(contents, bytes):
        return sheet_records(contents, columns)
    if is_json(path, contents):
        return json_records(contents, columns)
    is_table = path.suffix.lower() in {".csv", ".tsv", ".tab"}
    return (
        delimited_records(contents, columns, is_table=is_table) if contents and not contents.isspace() else []
    )


def _texts(number: int, cells: Mapping[str, object], required: Sequence[str]) -> dict[str, str]:
    texts = {column: text for column, cell in cells.items() if (text := cell_text(cell, column, number))}
    for column in required:
        if column not in texts:
            raise TableError(f"`{column}` is empty: fill it in, or delete the row", number)
    return texts


def cell_text(cell: object, column: str, number: int) -> str:
    """A cell as text that can be stored. `column` and `number` name it if it is refused."""
    match cell:
        case None:
            return ""
        case bool():
            return str(cell).lower()
        case float() if cell.is_integer():
            return str(int(cell))
        case Formatted(value=date() as day):
            return day.isoformat()
        case list() if all(isinstance(part, str) for part in cell):
            cell = " ".join(part.strip() for part in cell)
        case list() | dict():
            raise TableError(f"`{column}` holds a list or an object: make it plain text", number)
    text = str(cell)
    check_characters(len(text), f"`{column}`", number)
    # JSON can hold half of a character, which cannot be stored; Excel writes a carriage return as _x000D_.
    text = re.sub("[\ud800-\udfff]", "\ufffd", text).replace("_x000D_", "").replace("\r\n", "\n")
    text = re.sub("[\xa0\u202f]", " ", visible(text))
    return unicodedata.normalize("NFC", text).strip()
