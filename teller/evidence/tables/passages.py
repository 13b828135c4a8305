"""Sheets with no `text` column, such as an agency's statistics, as series or as a document for each row."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from teller.documents.rows import rows_as_sentences
from teller.documents.tables.blocks import Region, blocks_of
from teller.documents.tables.columns import Line, Sheet, is_blank
from teller.documents.tables.limits import TableError, check_passages, check_series_cells
from teller.documents.tables.shown import shown_rows
from teller.evidence.sources import Document
from teller.evidence.tables.reviews import table_reviews
from teller.evidence.tables.series import document_of, has_few_periods, is_small
from teller.hashing import content_hash
from teller.statistics.tables.columns import is_period
from teller.statistics.tables.margins import with_details
from teller.statistics.tables.options import Reading, Setting, UnclearError
from teller.statistics.tables.reader import read_grid
from teller.text.cells import is_amount, is_note, is_prose, is_unnamed, names_the_title, without_table_number
from teller.text.measure_names import without_file_words
from teller.text.table_titles import release_in

_LONGEST_TITLE = 200
# Headers and titles give no passages, so a count of rows allows for some.
_SPARE_ROWS = 100


Describe = Callable[[Reading], Reading]
"""Adds what another file says of a table's series, such as their units."""


def undescribed(reading: Reading) -> Reading:
    return reading


def name_of(file: Path) -> str:
    return re.sub(r"[-_\s]+", " ", file.stem).strip()


class SheetPassages:
    """Reads a file's sheets in order, since a cover or an index sheet names the sheets that follow it."""

    def __init__(self, file: Path, setting: Setting = Setting(), describe: Describe = undescribed) -> None:  # noqa: B008
        self._setting, self._describe = setting, describe
        self.refusals: list[tuple[str, TableError]] = []
        """Each table of figures that gave neither series nor passages, by the name of its sheet."""
        self._cover: list[str] = []
        self._title = name_of(file)
        self._indexed: dict[str, str] = {}
        self._is_first = True
        self._rows = self._cells = 0

    def count(self, lines: Iterator[Line], *, are_series: bool) -> Iterator[Line]:
        """The same lines, but refused as soon as they are too many to become passages, or series."""
        cells = 0
        for line in lines:
            filled = sum(not is_blank(cell) for cell in line[1])
            if are_series:
                check_series_cells(cells := cells + filled)
            else:
                self.add(1, filled)
            yield line

    def opens_with_series(self, sheet: Sheet, head: Sequence[Line]) -> bool:
        """Whether its first rows are those of a table of figures, so that the rest may be long."""
        setting = replace(self._setting, options=replace(self._setting.options, title="Figures"))
        try:
            blocks = blocks_of(shown_rows(replace(sheet, omissions=[]), head))
            return any(read_grid(block.grid(), setting) for block in blocks)
        except UnclearError as error:
            return error.is_only_figures

    def add(self, rows: int, cells: int) -> None:
        self._rows, self._cells = self._rows + rows, self._cells + cells
        check_passages(self._rows - _SPARE_ROWS, self._cells)

    def documents(self, sheet: Sheet, lines: Sequence[Line]) -> list[Document]:
        blocks = blocks_of(shown_rows(sheet, lines))
        self._learn_titles(sheet, blocks)
        documents = []
        notes = [*(line for block in blocks if not block.rows for line in block.notes), *self._cover]
        rows = cells = 0
        for number, (block, described) in enumerate(zip(blocks, with_details(blocks), strict=True), start=1):
            if (reviews := table_reviews(list(enumerate(block.rows, start=1)))) is not None:
                documents += reviews
                continue
            reading, keeps_rows = self._series(sheet, described, notes)
            if reading:
                documents.append(document_of(f"{sheet.name} table {number}".strip(), reading))
            if not keeps_rows:
                documents += (
                    self.notes([*block.titles, *block.notes, *(reading.notes if reading else ())])
                    if reading
                    else []
                )
                continue
            rows, cells = rows + len(block.rows), cells + sum(map(bool, chain.from_iterable(block.rows)))
            check_passages(rows - _SPARE_ROWS, cells)
            block.titles = [without_table_number(line) for line in block.titles]
            is_series = bool(block.rows) and names_the_title(block.rows[0][0])
            has_title = is_series or any(not is_note(line) for line in block.titles)
            documents += self._passages(
                rows_as_sentences(block.grid(), "" if has_title else self._caption(sheet.name))
            )
        return documents

    def notes(self, lines: Iterable[str]) -> list[Document]:
        """Of the lines around a table whose rows are not passages, those that state something."""
        return self._passages(line for line in lines if is_note(line) or is_prose(line))

    def _passages(self, texts: Iterable[str]) -> list[Document]:
        return [Document(content_hash("table-row/1", self._title, text), text, self._title) for text in texts]

    def _series(self, sheet: Sheet, block: Region, notes: list[str]) -> tuple[Reading | None, bool]:
        """With whether its rows are to be passages."""
        own = self._indexed.get(sheet.name.strip().casefold(), sheet.name)
        names = [name for name in (own, self._title) if not is_unnamed(without_file_words(name))]
        period = sheet.name if is_period(sheet.name) else None
        setting = replace(self._setting, names=(*names, *self._setting.names), period=period)
        try:
            reading = read_grid(block.grid(), setting, notes)
        except TableError as error:
            is_figures = not isinstance(error, UnclearError) or error.is_only_figures
            if is_figures:
                self.refusals.append((sheet.name, error))
            else:
                where = f" on the sheet {sheet.name!r}" if sheet.name else ""
                sheet.omissions.append(f"A table{where} is quoted, but is not read as series: {error}.")
            return None, not is_figures
        if reading is None:
            return None, True
        keeps_rows = reading.is_a_list or (
            not reading.is_plain and is_small(block.rows) and has_few_periods(reading)
        )
        return self._describe(reading), keeps_rows

    def _caption(self, sheet: str) -> str:
        """For a table with no title of its own."""
        names = [self._title, self._indexed.get(sheet.strip().casefold(), sheet)]
        return ", ".join(name for name in dict.fromkeys(names) if not is_unnamed(name))

    def _learn_titles(self, sheet: Sheet, blocks: list[Region]) -> None:
        """A first sheet with no amounts is a cover or an index, and its first line is the book's title."""
        rows = [[cell.strip() for cell in row if cell.strip()] for block in blocks for row in block.rows]
        if sheet.name and not any(is_amount(cell) for row in rows for cell in row[1:]):
            self._indexed |= {row[0].casefold(): row[1] for row in rows if len(row) > 1}
            lines = [
                *(": ".join(cell.strip(" :") for cell in row) for row in rows),
                *(line for block in blocks for line in (*block.titles, *block.notes)),
            ]
            self._cover += filter(release_in, lines)
            first = [*blocks[0].titles, *([] if rows else blocks[0].notes)][:1]
            if self._is_first and first and len(first[0]) <= _LONGEST_TITLE and not is_unnamed(first[0]):
                self._title = first[0]
        self._is_first = False
