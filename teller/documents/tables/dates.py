"""A column of dates, however they are spelled. Times with no zone are taken as UTC."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from dateutil import parser

from teller.documents.tables.limits import TableError

_NO_DATE = {"n/a", "#n/a", "na", "nan", "nat", "null", "none", "unknown", "-", "--", "–", "—", "?", "\\n"}
_NUMERIC = re.compile(r"(\d{1,2})([./ -]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?![\d:])\.?(.*)")
_EXCEL_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
# IST and CST name several zones each, and are refused with the unknown ones.
_ZONE_HOURS = {
    "UTC": 0, "UT": 0, "GMT": 0, "Z": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "EET": 2,
    "EEST": 3, "MSK": 3, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
    "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}  # fmt: skip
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
        if numeric := _NUMERIC.fullmatch(text):
            readings[index], dotted = _readings(numeric), dotted and numeric[2] == "."
        elif time := _time(text):
            times[index] = time
        if index not in times and not readings.get(index):
            raise fault(index, "which cannot be read as a date")

    orders = {"day", "month", "year"}
    for index, possible in readings.items():
        if not (orders := orders & possible.keys()):
            raise fault(index, "but the rows above order day and month the other way")
    # Where dots are the custom, the day always leads.
    if dotted and "day" in orders:
        orders = {"day"}
    for index, possible in readings.items():
        times[index], *others = sorted({possible[order] for order in orders})
        if others:
            raise fault(index, f"which may be {times[index]:%d %B %Y} or {others[0]:%d %B %Y}")
    return times


def _readings(numeric: re.Match[str]) -> dict[str, datetime]:
    """What the date means for each part that could be leading."""
    first, separator, second, last, clock = numeric.groups()
    orders = {"day": (last, second, first), "month": (last, first, second)}
    if separator == "-" and len(first) == len(last) == 2:
        orders["year"] = (first, second, last)
    readings = {}
    for order, (year, month, day) in orders.items():
        century = "" if len(year) == 4 else "19" if year >= "69" else "20"
        if int(month) <= 12 and (time := _time(f"{century}{year}-{month:0>2}-{day:0>2}{clock}")):
            readings[order] = time
    return readings


def _time(text: str) -> datetime | None:
    try:
        time = _from_number(text) if re.fullmatch(r"\d+([.,]\d+)?", text) else _from_words(text)
        return time and (time if time.tzinfo else time.replace(tzinfo=UTC)).astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        return None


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


def _from_words(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        if len(text) > 80:
            return None
    # dateutil would mend 2024-31-01 by guessing, and reads GMT+1 with POSIX's reversed sign.
    if (numeric := re.match(r"\d{4}[./-](\d{1,2})\b", text)) and int(numeric[1]) > 12:
        return None
    text = re.sub(r"(?:GMT|UTC) ?(?=[+-]\d)|\([A-Za-z ]+\)$", "", text)
    text = re.sub(r"^(\d{4})年(\d+)月(\d+)日", r"\1-\2-\3", text)
    one, other = (
        parser.parse(text, default=datetime(year, 1, 1), tzinfos=_zone)  # noqa: DTZ001
        for year in (2000, 2004)
    )
    # Two defaults give two answers when the text has no year of its own.
    return one if one == other else None


def _zone(name: str | None, offset: int | None) -> int | None:
    if offset is not None or name is None:
        return offset
    if name not in _ZONE_HOURS:
        raise ValueError(name)
    return _ZONE_HOURS[name] * 3600
