"""Gathering a reply's figures into series, whatever its format."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from teller.errors import InputError
from teller.statistics.series import Flag, Series, series_name
from teller.text.intervals import Interval

# A flash estimate may come out some days before its month ends.
_EARLIEST_MEASUREMENT = timedelta(days=31)

Table = tuple[list[Series], datetime | None]
"""Series, and when they were released if that is stated."""


class Naming(NamedTuple):
    title: str
    place: str | None = None
    unit: str | None = None
    labels: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    url: str | None = None


@dataclass(frozen=True, slots=True)
class _Figure:
    value: float
    flag: Flag | None


class Figures:
    """A figure for a period that was far from over at its release, or else at `as_of`, is a forecast."""

    def __init__(self, as_of: datetime | None) -> None:
        self._as_of = as_of
        self._held: dict[Naming, dict[tuple[Interval, datetime | None], _Figure]] = {}

    def add(
        self,
        naming: Naming,
        period: Interval,
        value: float | None,
        flag: Flag | None = None,
        released: datetime | None = None,
    ) -> None:
        if value is None:
            return
        known_on = None if period.frequency == "day" else released or self._as_of
        if known_on and period.end - known_on.date() > _EARLIEST_MEASUREMENT:
            flag = "forecast"
        figure = self._held.setdefault(naming, {}).setdefault((period, released), _Figure(value, flag))
        if figure.value != value:
            name = series_name(naming.title, naming.labels)
            raise ValueError(f"it has two figures for “{name}” in {period.label}, and no names to part them")

    def series(self) -> list[Series]:
        return [_series(naming, held) for naming, held in self._held.items()]


def _series(naming: Naming, held: dict[tuple[Interval, datetime | None], _Figure]) -> Series:
    periods, released = zip(*held, strict=True)
    flags = [each.flag for each in held.values()]
    return Series(
        periods=periods,
        values=[each.value for each in held.values()],
        released=released if any(released) else (),
        flags=flags if any(flags) else (),
        **naming._asdict(),
    )


@contextmanager
def reading(format_name: str) -> Iterator[None]:
    """Turns what a reader raises on data of the wrong shape into an error that names the cause."""
    try:
        yield
    except KeyError as error:
        raise InputError(f"This {format_name} cannot be read: it lacks {str(error)[:60]}.") from error
    except (ValueError, csv.Error) as error:
        raise InputError(f"This {format_name} cannot be read: {error}.") from error
    except (TypeError, AttributeError, IndexError, OverflowError, RecursionError) as error:
        raise InputError(
            f"This {format_name} cannot be read: it is not laid out as one ({error})."
        ) from error
