"""A column of dates, however they are spelled. Times with no zone are taken as UTC."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from teller.documents.tables.limits import TableError
from teller.text.dates import AMBIGUOUS_ZONE, is_dotted, numeric_readings, read_time

_NO_DATE = {"n/a", "#n/a", "na", "nan", "nat", "null", "none", "unknown", "-", "--", "–", "—", "?", "\\n"}
_EXCEL_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_CURE = "write dates as 2024-01-31 or 2024-01-31T09:30:00+01:00"


def read_dates(column: str, cells: Sequence[tuple[int, str | None]]) -> dict[int, datetime]:
    """The time in each cell that has one, by its index. A cell is a row's number and its text.

    Whether the day or the month leads is settled over the whole column.
    """

    def fault(index: int, cause: str) -> TableError:
        row, text = cells[index]
        return TableError(f"`{column}` holds {str(text)[:60]!r}, {cause}: {_CURE}", row)

    times, readings, dotted = {}, {}, True
    for index, (_, text) in enumerate(cells):
        if text is None or text.lower() in _NO_DATE:
            continue
        if zone := AMBIGUOUS_ZONE.search(text):
            raise fault(index, f"which cannot be read as a date, since {zone[0]} names several zones")
        if (possible := numeric_readings(text)) is not None:
            readings[index], dotted = possible, dotted and is_dotted(text)
        elif time := _time(text):
            times[index] = time
        if index not in times and not readings.get(index):
            raise fault(index, "which cannot be read as a date")

    orders = {"day", "month", "year"}
    for index, possible in readings.items():
        if not (orders := orders & possible.keys()):
            raise fault(index, "but the rows above order day and month the other way")
    if dotted and "day" in orders:
        orders = {"day"}
    for index, possible in readings.items():
        times[index], *others = sorted({possible[order] for order in orders})
        if others:
            raise fault(index, f"which may be {times[index]:%d %B %Y} or {others[0]:%d %B %Y}")
    return times


def _time(text: str) -> datetime | None:
    if not re.fullmatch(r"\d+([.,]\d+)?", text):
        return read_time(_with_a_day(text))
    try:
        return _from_number(text)
    except (ValueError, OverflowError, OSError):
        return None


def _with_a_day(text: str) -> str:
    """A month alone, such as "March 2024" or 2024-03, stands for its first day."""
    if month := re.fullmatch(r"([^\W\d]+|\d\d?)[ ,./-]+(\d{4})", text):
        text = f"{month[2]}-{month[1]}"
    return f"{text.replace('/', '-')}-01" if re.fullmatch(r"\d{4}[ /-](?:[^\W\d]+|\d\d?)", text) else text


def _from_number(text: str) -> datetime | None:
    number = float(text.replace(",", "."))
    match len(str(int(number))):
        case 4 if number.is_integer() and 1000 <= number <= 2200:
            return datetime(int(number), 1, 1, tzinfo=UTC)
        case 5 if number < 80_000:
            return _EXCEL_DAY_ZERO + timedelta(seconds=round(number * 86_400))
        case 8 | 14:
            return datetime.strptime(f"{int(number):0<14}Z", "%Y%m%d%H%M%S%z")
        case 9 | 10:
            return datetime.fromtimestamp(number, UTC)
        case 12 | 13:
            return datetime.fromtimestamp(number / 1000, UTC)
    return None
