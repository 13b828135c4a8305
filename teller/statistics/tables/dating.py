"""The period of each figure, from its row, its column, its section or the table's title."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from teller.documents.tables.dates import read_dates
from teller.documents.tables.limits import TableError
from teller.statistics.tables.calendar import readings_of
from teller.statistics.tables.columns import Column, is_plain_form
from teller.statistics.tables.gathering import Gathered, Run
from teller.statistics.tables.naming import Name
from teller.statistics.tables.options import Setting, UnclearError
from teller.text.figure_cells import without_flag
from teller.text.intervals import Interval
from teller.text.period_cells import is_part_of_a_year
from teller.text.table_headers import is_whole_change
from teller.text.table_titles import Title

NO_PERIOD = -1


class Dating:
    def __init__(self, columns: Sequence[Column], gathered: Gathered, title: Title, setting: Setting) -> None:
        self._columns = [each for each in columns if each.role in ("period", "released")]
        self._times, self._rows = list(gathered.times), gathered.first_rows
        self._title, self._options, self._is_plain = title, setting.options, is_plain_form(columns)
        given = setting.options.period
        self._stated = [given] if given else title.periods or list(filter(None, [setting.period]))
        self._context = self._stated[0] if len(self._stated) == 1 else ""
        self._known: dict[tuple[int, tuple[str, ...]], int] = {}
        self.periods: dict[str, int] = {}
        """Each distinct one as written, with its number."""
        self.undated: Counter[str] = Counter()

    def numbers(self, runs: Sequence[Run], names: Sequence[Name]) -> list[list[int]]:
        """For each figure of each run, its number in `periods`."""
        dated = [
            [] if name.is_uncertainty else self._own(run, tuple(name.periods))
            for run, name in zip(runs, names, strict=True)
        ]
        within = list(self.periods)
        for run, name, numbers in zip(runs, names, dated, strict=True):
            if NO_PERIOD in numbers:
                numbers[:] = (
                    self._shared(time, name, within) if number == NO_PERIOD else number
                    for time, number in zip(run.times, numbers, strict=True)
                )
        return dated

    def _number(self, period: str) -> int:
        return self.periods.setdefault(period, len(self.periods))

    def _own(self, run: Run, labelled: tuple[str, ...]) -> list[int]:
        numbers = {}
        for time in dict.fromkeys(run.times):
            if (number := self._known.get((time, labelled))) is None:
                period = _one_period(self._written(time, labelled), self._context)
                number = self._known[time, labelled] = self._number(period) if period else NO_PERIOD
            numbers[time] = number
        return list(map(numbers.__getitem__, run.times))

    def _shared(self, time: int, name: Name, within: list[str]) -> int:
        """The title's period, if no cell has its own. A change between the table's two periods spans both."""
        written = " ".join(self._written(time, name.periods))
        ends, period = within or self._stated, "" if within else self._context
        words = " ".join([*name.labels, name.title, "" if within else self._title.measure])
        if len(ends) == 2 and is_whole_change(words):
            period = " to ".join(sorted((without_flag(each)[0] for each in ends), key=_interval))
        if not written and readings_of(period)[0]:
            return self._number(period)
        if self._is_plain:
            cause = f"holds {written[:40]!r}, which is not a period" if written else "is empty"
            cure = "write 2024, 2024-Q1, 2024-03, 2023/24 or 2024-03-31"
            raise TableError(f"`period` {cause}: {cure}", self._rows[time])
        self.undated[written or ", ".join(name.labels) or name.title] += 1
        return NO_PERIOD

    def _written(self, time: int, labelled: Sequence[str]) -> list[str]:
        cells, of_column = self._times[time]
        of_row = [
            f"{column.period}{text}" if text.isdigit() else text
            for column, cell in zip(self._columns, cells, strict=True)
            if column.role == "period" and (text := " ".join(cell.split()))
        ]
        return [*labelled, *of_row, *filter(None, of_column.split("\t"))]

    def releases(self) -> list[datetime | None]:
        """By the place in `Gathered.times`. Empty if no column gives them."""
        at = next((at for at, each in enumerate(self._columns) if each.role == "released"), None)
        if at is None:
            return []
        written = [cells[at].strip() for cells, _ in self._times]
        rows = dict(zip(written, self._rows, strict=True))
        try:
            read = read_dates(
                self._columns[at].heading, [(row, self._ordered(text)) for text, row in rows.items()]
            )
        except TableError as error:
            cure = ", or give --option dates=dmy or --option dates=mdy" * ("may be" in str(error))
            raise UnclearError(f"{error}{cure}", error.row) from error
        by_text = {text: read.get(index) for index, text in enumerate(rows)}
        return list(map(by_text.__getitem__, written))

    def _ordered(self, text: str) -> str | None:
        """A date in the order that the desk has given, written so that it can be read only one way."""
        is_eurostats = any(each.heading == "LAST UPDATE" for each in self._columns)
        order = self._options.dates or ("dmy" if is_eurostats else None)
        day = readings_of(text.partition(" ")[0])[0].get(order) if order else None
        return day.start.isoformat() if day else text or None


def _interval(text: str) -> Interval:
    return next(iter(readings_of(text)[0].values()))


def _one_period(written: list[str], context: str) -> str | None:
    """From a year here and a quarter there, or a year and a month within it. None if they disagree."""
    parts = [each for each in written if is_part_of_a_year(each) or re.fullmatch(r"[DW]\d\d?", each)]
    whole = [each for each in written if each not in parts] or ([context] if parts else [])
    if not whole or not all(readings_of(each)[0] for each in whole):
        return None
    finest = min(whole, key=lambda each: _interval(each).end - _interval(each).start)
    if not all(_interval(each).holds(_interval(finest)) for each in whole):
        return None
    if not parts or _interval(finest).months == 1:
        return finest
    text, flag = without_flag(finest)
    finer = [each for each in parts if each[0] not in "Qq"] or parts
    period = " ".join([text, *sorted(finer, key=lambda each: bool(re.fullmatch(r"D\d+", each)))])
    return period + f" ({flag})" * bool(flag) if readings_of(period)[0] else None
