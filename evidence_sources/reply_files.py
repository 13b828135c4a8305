"""Statistics that a service gave as JSON or XML, and that someone saved."""

from dataclasses import replace
from pathlib import Path

from teller.documents.tables.limits import MAX_MEGABYTES
from teller.evidence.sources import table_of
from teller.evidence.tables.contents import FileContents
from teller.statistics.replies.files import SUFFIXES, series_in_file
from teller.statistics.series import Series
from teller.statistics.tables.options import TableOptions
from teller.text.table_units import spelt_out


def read_reply_file(file: Path, options: TableOptions) -> FileContents | None:
    """None if it is in none of the services' formats."""
    if file.suffix.lower() not in SUFFIXES or file.stat().st_size > MAX_MEGABYTES * 2**20:
        return None
    if not (found := series_in_file(file.read_bytes(), file.suffix)):
        return None
    series, published_at = found
    return FileContents(
        [table_of("table 1", _with_options(series, options), options.published_at or published_at)]
    )


def _with_options(table: list[Series], options: TableOptions) -> list[Series]:
    """An option takes the place of a title or a unit that all share, and otherwise adds to them."""
    titles, units = ({getattr(each, name) for each in table} for name in ("title", "unit"))
    unit = options.unit and spelt_out(options.unit)
    return [
        replace(
            each,
            title=options.title or each.title,
            labels=(each.title, *each.labels) if options.title and len(titles) > 1 else each.labels,
            unit=unit or each.unit if len(units) == 1 else each.unit or unit,
            place=each.place or options.place,
        )
        for each in table
    ]
