"""Every row of a file's tables as sentences, each with the place where a person would find it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from teller.documents.rows import placed_sentences
from teller.documents.tables.blocks import blocks_of
from teller.documents.tables.columns import Line, Sheet, is_blank
from teller.documents.tables.delimited import delimited_lines
from teller.documents.tables.json_rows import json_lines, json_values
from teller.documents.tables.reader import faults_of, is_json
from teller.documents.tables.shown import shown_by_number
from teller.documents.tables.workbook import workbook_sheets
from teller.text.cells import is_note, names_the_title


@dataclass(frozen=True)
class NumberedRow:
    text: str
    sheet: str
    """Empty for a file that has no sheets."""
    number: int | None


def sheets_in(file: Path, contents: bytes | str) -> list[Sheet]:
    """`contents` is what `table_contents` gives. `file` only names the table, and is never opened."""
    with faults_of(file):
        if isinstance(contents, bytes):
            return workbook_sheets(contents)
        if is_json(file, contents):
            return [Sheet("", json_lines(json_values(contents), "text"))]
        return [Sheet("", delimited_lines(contents, "text"))]


def numbered_rows(sheet: Sheet, lines: Sequence[Line], caption: str) -> Iterator[NumberedRow]:
    """With the sheet's titles and notes, in order. `caption` is for a table with no title of its own."""
    if not (shown := shown_by_number(sheet, lines)):
        return
    own_number = {shifted: number for number, (shifted, _) in shown.items()}
    # Titles and notes are found by their words, since a table keeps no number for them.
    by_words: dict[str, int] = {}
    for number, (_, cells) in shown.items():
        for line in next(filter(str.strip, cells), "").splitlines():
            by_words.setdefault(" ".join(line.split()), number)
    for region in blocks_of(list(shown.values())):
        numbers = [None] * len(region.titles) + [own_number[each] for each in region.numbers]
        is_series = bool(region.rows) and names_the_title(region.rows[0][0])
        has_title = is_series or not all(map(is_note, region.titles))
        for place, text in placed_sentences(region.grid(), "" if has_title else caption):
            found = numbers[place] if place is not None and place < len(numbers) else by_words.get(text)
            yield NumberedRow(text, sheet.name, found or None)


def first_lines(sheet: Sheet, most_cells: int) -> tuple[list[Line], bool]:
    """Those that hold anything, up to that many filled cells, and whether they are all of them."""
    lines: list[Line] = []
    for line in sheet.lines:
        if filled := sum(not is_blank(cell) for cell in line[1]):
            if (most_cells := most_cells - filled) < 0:
                return lines, False
            lines.append(line)
    return lines, True
