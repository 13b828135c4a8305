"""Periods, flags, numbers and times as services write them for programs."""

import math
import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import cast

from teller.statistics.series import Flag
from teller.text import intervals
from teller.text.dimensions import note_named
from teller.text.intervals import Interval
from teller.text.vocabulary import MONTH_NAMES

_PART_OF_YEAR = re.compile(r"(\d{4})[- ]?([AQKMSHWU]|(?<=-))(\d\d?)")
_DAY = re.compile(r"(\d{4})[-M](\d\d)[-D](\d\d)(?:T00:00:00.*)?")
_TWO_YEARS = re.compile(r"(\d{4})[-/–](\d\d|\d{4})")
_MONTHS = {name[:length].upper(): n for n, name in enumerate(MONTH_NAMES, 1) for length in (3, None)}
# SDMX's codes for a figure's status. Eurostat joins several, as in "bp". The gravest comes first.
_FLAGS: dict[str, Flag] = {
    "f": "forecast", "b": "break", "u": "unreliable", "p": "provisional", "e": "estimated", "s": "estimated",
    "r": "revised",
}  # fmt: skip
_MISSING = re.compile(r"[.:\-–…]*|na|n/a|nan|null|--", re.IGNORECASE)


@lru_cache(maxsize=65_536)
def period_coded(code: str) -> Interval:
    """Such as "2023", "2023-Q1", "2023M01", "2023 JAN" or "2023-01-18". Raises ValueError for any other."""
    try:
        return _period(code.strip().upper())
    except (ValueError, KeyError, OverflowError):
        raise ValueError(f"“{code[:40]}” is not a period that Teller knows") from None


def periods_coded(codes: Sequence[str]) -> list[Interval]:
    """A whole dimension, since only its neighbours show whether "2011-12" is a month."""
    pairs = [found for each in codes if (found := _TWO_YEARS.fullmatch(each))]
    if len(pairs) == len(codes) > 1 and all(
        int(each[1]) % 100 + 1 == (int(each[2]) % 100 or 100) for each in pairs
    ):
        return [intervals.fiscal_year(int(each[1])) for each in pairs]
    return [period_coded(each) for each in codes]


def _period(code: str) -> Interval:
    if re.fullmatch(r"\d{4}", code):
        return intervals.year(int(code))
    if found := _DAY.fullmatch(code):
        return intervals.day(date(*map(int, found.groups())))
    if (found := _TWO_YEARS.fullmatch(code)) and not re.fullmatch(r"\d{4}-(?:0\d|1[012])", code):
        first, last = int(found[1]), int(found[1][: 4 - len(found[2])] + found[2])
        if last <= first:
            raise ValueError
        ends = intervals.year(first), intervals.year(last)
        return intervals.fiscal_year(first) if last == first + 1 else intervals.spanning(*ends)
    if not (found := _PART_OF_YEAR.fullmatch(code)):
        return intervals.month(int(code[:4]), _MONTHS[code[4:].strip()])
    year, kind, number = int(found[1]), found[2] or "M", int(found[3])
    if kind in "WU":
        monday = date.fromisocalendar(year, number, 1)
        return Interval(monday, monday + timedelta(days=6), "span")
    months = {"A": 12, "S": 6, "H": 6, "Q": 3, "K": 3, "M": 1}[kind]
    if not 1 <= number * months <= 12:
        raise ValueError
    last = number * months
    return intervals.spanning(intervals.month(year, last - months + 1), intervals.month(year, last))


@lru_cache(maxsize=1024)
def flag_coded(code: str, name: str = "") -> Flag | None:
    if name and name != code:
        return cast(Flag | None, note_named(name))
    letters = code.lower() if re.fullmatch("[b-finprsuz]{1,4}", code.lower()) else ""
    return next((flag for letter, flag in _FLAGS.items() if letter in letters), None)


def number_in(value: object) -> float | None:
    """None for a missing figure. Raises ValueError for anything else that is no number."""
    if value is None or (isinstance(value, str) and _MISSING.fullmatch(value.strip())):
        return None
    try:
        number = float(str(value))
    except ValueError:
        raise ValueError(f"“{str(value)[:40]}” is not a number") from None
    return number if math.isfinite(number) else None


def time_in(stamp: object) -> datetime | None:
    """Of ISO 8601 text, taken as UTC if it names no zone. None for anything else."""
    try:
        time = datetime.fromisoformat(str(stamp))
    except ValueError:
        return None
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
