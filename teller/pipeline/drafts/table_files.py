"""A table that is given with a draft: its series, and each of its rows as a paragraph."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from teller.documents.tables.columns import Sheet
from teller.documents.tables.numbered_rows import NumberedRow, first_lines, numbered_rows, sheets_in
from teller.documents.tables.reader import contents_of, faults_of
from teller.drafts.records import GivenFile, Quote, Reference
from teller.errors import InputError
from teller.evidence.sources import Document, table_of
from teller.evidence.tables.claim_columns import UnsureError
from teller.evidence.tables.contents import TABLE_SUFFIXES, read_contents
from teller.evidence.tables.names import told_apart
from teller.evidence.tables.passages import name_of
from teller.statistics.replies.files import SUFFIXES as REPLY_SUFFIXES
from teller.statistics.replies.files import series_in_file
from teller.statistics.series import Series
from teller.statistics.summaries import summary_of
from teller.statistics.tables.options import Setting
from teller.text.cells import is_unnamed
from teller.text.sentences import sentence_spans

SUFFIXES = tuple(sorted(TABLE_SUFFIXES.union(REPLY_SUFFIXES)))


def table_in(file: GivenFile, now: datetime, most_words: int) -> Reference:
    """Its series are always whole. Its rows are quoted until they come to `most_words`."""
    path = Path(file.name)
    if reply := series_in_file(file.content, path.suffix):
        tables = [table_of("table 1", *reply)]
        quotes, is_whole = _within(_figures_written(reply[0], file.name), most_words)
        omissions: list[str] = []
    elif path.suffix.lower() not in TABLE_SUFFIXES:
        raise InputError(
            f"Teller reads a {path.suffix} file only as statistics, in SDMX or JSON-stat, and it is neither: "
            "save it as text or as a table."
        )
    else:
        with faults_of(path):
            contents = contents_of(file.content)
        sheets = sheets_in(path, contents)
        quotes, is_whole = _rows(file.name, sheets, most_words)
        tables, omissions = _tables(path, contents, now)
        omissions = [*(each for sheet in sheets for each in sheet.omissions), *omissions, *guesses_in(tables)]
    if not is_whole:
        last = f"after {quotes[-1].where} " if quotes and quotes[-1].where else ""
        checked = " Its series of figures are still checked in full." * bool(tables)
        omissions.append(f"Its rows {last}are past the limit on words, and are not quoted.{checked}")
    dates = {each.published_at for each in tables}
    published_at = dates.pop() if len(dates) == 1 else None
    return Reference(file.name, quotes, series_of(tables), published_at, list(dict.fromkeys(omissions)))


def series_of(tables: Sequence[Document]) -> list[Series]:
    """Those of one file, each figure with the date of its own table."""
    keyed = [replace(each, key=f"#{each.key}") for each in tables]
    return [
        _dated(each, table.published_at) if table.published_at else each
        for table in told_apart(keyed, has_one_title=False)
        for each in table.series
    ]


def guesses_in(tables: Sequence[Document]) -> Iterator[str]:
    """How each figure or date that has two readings was taken, without the option that would settle it."""
    for table in tables:
        remarks = table.text.removeprefix(summary_of(table.series)).strip()
        sentences = [remarks[start:end] for start, end in sentence_spans(remarks)]
        for guess, cure in pairwise(sentences):
            if cure.startswith("If ") and "--option" in cure:
                yield guess


def _dated(series: Series, published_at: datetime) -> Series:
    released = series.released or [None] * len(series.values)
    return replace(series, released=[time or published_at for time in released])


def _tables(path: Path, contents: bytes | str, now: datetime) -> tuple[list[Document], list[str]]:
    """What would bar a table from the desk's evidence only leaves this one without series."""
    try:
        read = read_contents(path, contents, Setting(now=now))
    except InputError as error:
        cause = error.__cause__ or error
        is_quiet = isinstance(cause, UnsureError) or not getattr(cause, "is_only_figures", False)
        return [], [] if is_quiet else [f"Its rows are quoted, but are not read as series: {_fault(cause)}."]
    return [each for each in read.documents if each.series], [
        f"A table is quoted, but is not read as series: {_fault(each)}." for each in read.unclear
    ]


def _fault(error: BaseException) -> str:
    """Without its cure, which is an option of `teller evidence add`."""
    return str(error).rpartition(": ")[0] or str(error)


def _rows(name: str, sheets: Sequence[Sheet], most_words: int) -> tuple[list[Quote], bool]:
    quotes: list[Quote] = []
    for sheet in sheets:
        names = dict.fromkeys([name_of(Path(name)), sheet.name])
        caption = ", ".join(each for each in names if not is_unnamed(each))
        with faults_of(Path(name), sheet.name):
            # A cell is written as at least a word.
            lines, has_all = first_lines(sheet, most_words)
            rows = (Quote(each.text, name, _where(each)) for each in numbered_rows(sheet, lines, caption))
            own, is_whole = _within(rows, most_words)
        quotes += own
        most_words -= sum(len(each.text.split()) for each in own)
        if not (has_all and is_whole):
            return quotes, False
    return quotes, True


def _where(row: NumberedRow) -> str | None:
    places = {"sheet": row.sheet, "row": row.number}
    return ", ".join(f"{kind} {name}" for kind, name in places.items() if name) or None


def _figures_written(table: Sequence[Series], source: str) -> Iterator[Quote]:
    """A service's reply has no rows, so each figure is one."""
    for each in table:
        opening = ", ".join(filter(None, [each.name, each.place, each.unit]))
        for period, value in zip(each.periods, each.values, strict=True):
            yield Quote(f"{opening}, {period.label}: {value:.15g}.", source)


def _within(quotes: Iterable[Quote], most_words: int) -> tuple[list[Quote], bool]:
    """With whether they are all of them."""
    kept: list[Quote] = []
    for quote in quotes:
        if (most_words := most_words - len(quote.text.split())) < 0:
            return kept, False
        kept.append(quote)
    return kept, True
