"""Query results as a table for people, as CSV and as JSON."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from teller.json_values import plain

Row = Sequence[Any]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def printable(text: str) -> str:
    """Text from a feed must not drive the terminal."""
    return _CONTROL.sub("\ufffd", text)


def write_table(columns: Sequence[str], rows: Iterable[Row], out: TextIO) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        table.add_column(Text(column), overflow="fold")
    for row in rows:
        table.add_row(*(Text("" if cell is None else printable(str(cell))) for cell in row))
    # In a pipe nothing is wrapped, so that a row stays on one line for grep.
    Console(file=out, width=None if out.isatty() else 100_000).print(table)


def write_csv(columns: Sequence[str], rows: Iterable[Row], out: TextIO, line_end: str = "\n") -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    writer = csv.writer(out, lineterminator=line_end)
    writer.writerow(map(_csv_cell, columns))
    writer.writerows(map(_csv_cell, row) for row in rows)


def write_json(columns: Sequence[str], rows: Iterable[Row], out: TextIO) -> None:
    """One array of objects."""
    keys = distinct_names(columns)
    out.write("[")
    for number, row in enumerate(rows):
        out.write(
            ", " * bool(number)
            + json.dumps(dict(zip(keys, map(plain, row), strict=True)), ensure_ascii=False)
        )
    out.write("]\n")


def distinct_names(columns: Sequence[str]) -> list[str]:
    """A repeated name gets a suffix, so that no value is lost where the names are keys."""
    keys: list[str] = []
    for column in columns:
        candidates = (f"{column}_{n}" if n else column for n in range(len(columns)))
        keys.append(
            next(key for key in candidates if key not in keys and (key == column or key not in columns))
        )
    return keys


def _csv_cell(cell: Any) -> Any:
    if isinstance(cell, str):
        return f"'{cell}" if cell.lstrip(" \n").startswith(_FORMULA_STARTS) else cell
    return json.dumps(plain(cell), ensure_ascii=False) if isinstance(cell, list | dict) else cell
