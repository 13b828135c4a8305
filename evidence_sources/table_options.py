"""The options of a source of files, as typed, made into what the reader of tables takes."""

from teller.documents.tables.dates import read_dates
from teller.documents.tables.limits import TableError
from teller.errors import InputError
from teller.statistics.tables.calendar import readings_of
from teller.statistics.tables.options import TableOptions

_LONGEST = 300


def table_options(*typed: str | None) -> TableOptions:
    """From the title, the unit, the place, the period and the release date."""
    title, unit, place, period, released = (" ".join((each or "").split()) or None for each in typed)
    for name, text in (("title", title), ("unit", unit), ("place", place)):
        if text and len(text) > _LONGEST:
            raise InputError(f"Mend the option {name}: it is over the limit of {_LONGEST} characters.")
    if period and not readings_of(period)[0]:
        raise InputError("Mend the option period: write it as 2024, 2024-Q1, 2024-03 or 2023/24.")
    try:
        return TableOptions(title, unit, place, period, read_dates("published_at", [(0, released)]).get(0))
    except TableError as error:
        raise InputError(f"Mend the option {error}.") from error
