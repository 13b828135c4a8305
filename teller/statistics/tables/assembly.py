"""A table's rows to series: its figures gathered, named and dated, and no period given two values."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from teller.documents.tables.dates import read_dates
from teller.documents.tables.limits import TableError
from teller.statistics.series import Series
from teller.statistics.tables.calendar import Calendar, readings_of
from teller.statistics.tables.columns import Column
from teller.statistics.tables.gathering import FLAGS, Gathered, Row, Run
from teller.statistics.tables.naming import Name, Namer
from teller.statistics.tables.options import Reading, Setting, UnclearError
from teller.text.column_names import name_words
from teller.text.figure_cells import Mark, without_flag
from teller.text.intervals import Interval
from teller.text.period_cells import is_part_of_a_year
from teller.text.table_headers import is_whole_change
from teller.text.table_titles import Title

_PLAIN_FORM = {"series", "period", "value"}
_NO_PERIOD = -1


def is_plain_form(columns: Sequence[Column]) -> bool:
    return {name_words(each.heading) for each in columns} >= _PLAIN_FORM


@dataclass
class _Draft:
    name: Name
    values: "array[float]" = field(default_factory=lambda: array("d"))
    periods: list[int] = field(default_factory=list)
    """Places in the calendar."""
    times: "array[int]" = field(default_factory=lambda: array("I"))
    marks: bytearray = field(default_factory=bytearray)


class Assembly:
    def __init__(self, columns: Sequence[Column], rows: Iterable[Row], setting: Setting) -> None:
        self._columns, self._setting, self._is_plain = columns, setting, is_plain_form(columns)
        self._gathered = Gathered(columns, rows, is_strict=self._is_plain)
        self.rows = self._gathered.rows
        self._dating = [each for each in columns if each.role in ("period", "released")]
        self._times = list(self._gathered.times)
        self._periods: dict[str, int] = {}
        self._undated: dict[str, int] = defaultdict(int)
        self._known: dict[tuple[object, ...], int] = {}

    def reading(self, title: Title, published_at: datetime | None) -> Reading | None:
        """None if no figure has a period. It can be called once."""
        runs = self._gathered.runs
        names = Namer(self._columns, runs, title, self._setting, is_plain=self._is_plain)
        own = names.own_words(runs)
        dated = self._dated(runs, own, title)
        if not self._periods:
            return None
        remarks = self._gathered.settle_decimals(self._setting)
        names.complete(runs, own)
        calendar = Calendar(list(self._periods), self._setting.options)
        released = self._releases()
        published_at = self._setting.options.published_at or published_at
        horizon = published_at or self._setting.now
        cache: dict[frozenset[int], dict[int, Interval]] = {}
        series = []
        for draft in _drafts(runs, own, dated):
            used = frozenset(draft.periods)
            periods = cache.get(used) or cache.setdefault(used, calendar.periods(used))
            series.append(_series(draft, periods, calendar.flags, released, horizon))
        return Reading(
            series, published_at, [*calendar.remarks, *remarks, *self._left_out()], is_plain=self._is_plain
        )

    def _dated(self, runs: Sequence[Run], names: Sequence[Name], title: Title) -> list[list[int]]:
        """The place in the calendar of each figure of each run."""
        stated = [self._setting.options.period] if self._setting.options.period else title.periods
        context = stated[0] if len(stated) == 1 else ""
        dated = [
            [] if name.is_uncertainty else self._numbers(run, tuple(name.periods), context)
            for run, name in zip(runs, names, strict=True)
        ]
        ends = list(self._periods) or list(stated)
        is_dated_within = bool(self._periods)
        for run, name, numbers in zip(runs, names, dated, strict=True):
            for at in (
                (at for at, number in enumerate(numbers) if number == _NO_PERIOD)
                if _NO_PERIOD in numbers
                else ()
            ):
                written = " ".join(self._written(run.times[at], name.periods))
                words = " ".join([*name.labels, name.title, "" if is_dated_within else title.measure])
                period = "" if is_dated_within else context
                if len(ends) == 2 and is_whole_change(words):
                    period = " to ".join(sorted((without_flag(each)[0] for each in ends), key=_opening))
                if not written and readings_of(period)[0]:
                    numbers[at] = self._periods.setdefault(period, len(self._periods))
                elif self._is_plain:
                    cause = f"holds {written[:40]!r}, which is not a period" if written else "is empty"
                    raise TableError(
                        f"`period` {cause}: write 2024, 2024-Q1, 2024-03, 2023/24 or 2024-03-31",
                        self._gathered.first_rows[run.times[at]],
                    )
                else:
                    self._undated[written or ", ".join(name.labels[-1:]) or name.title] += 1
        return dated

    def _numbers(self, run: Run, labelled: tuple[str, ...], context: str) -> list[int]:
        known = self._known
        numbers = {}
        for time in set(run.times):
            if (number := known.get((time, labelled))) is None:
                text = _one_period(self._written(time, labelled), context)
                number = _NO_PERIOD if text is None else self._periods.setdefault(text, len(self._periods))
                known[time, labelled] = number
            numbers[time] = number
        return list(map(numbers.__getitem__, run.times))

    def _written(self, time: int, labelled: Sequence[str]) -> list[str]:
        cells, of_column = self._times[time]
        of_row = [
            f"{column.period}{text}" if text.isdigit() else text
            for column, cell in sorted(
                zip(self._dating, cells, strict=True), key=lambda each: each[0].period == "D"
            )
            if column.role == "period" and (text := " ".join(cell.split()))
        ]
        return [*labelled, *of_row, *filter(None, of_column.split("\t"))]

    def _releases(self) -> list[datetime | None]:
        """By the place in `Gathered.times`. Empty if no column gives them."""
        at = next((at for at, each in enumerate(self._dating) if each.role == "released"), None)
        if at is None:
            return []
        rows = dict(
            zip((cells[at].strip() for cells, _ in self._times), self._gathered.first_rows, strict=True)
        )
        order = self._setting.options.dates
        try:
            read = read_dates(
                self._dating[at].heading, [(row, _ordered(text, order) or None) for text, row in rows.items()]
            )
        except TableError as error:
            raise UnclearError(
                f"{error}, or give --option dates=dmy or --option dates=mdy", error.row
            ) from error
        by_text = {text: read.get(index) for index, text in enumerate(rows)}
        return [by_text[cells[at].strip()] for cells, _ in self._times]

    def _left_out(self) -> Iterator[str]:
        for counts, cause in (
            (self._undated, "Figures with no period that Teller can read"),
            (self._gathered.unread, "Cells that are not one number"),
        ):
            if counts:
                yield f"{cause} were left out: {sum(counts.values()):,}, such as {next(iter(counts))[:60]!r}."


def _opening(text: str) -> Interval:
    return min(readings_of(text)[0].values())


def _ordered(text: str, order: str | None) -> str:
    """A date in the order that the desk has given, written so that it can be read only one way."""
    day = readings_of(text)[0].get(order) if order else None
    return day.start.isoformat() if day else text


def _one_period(written: list[str], context: str) -> str | None:
    """From a year here and a quarter there, or a year and a month within it. None if they disagree."""
    parts = [each for each in written if is_part_of_a_year(each) or re.fullmatch(r"[DW]\d\d?", each)]
    whole = [each for each in written if each not in parts] or ([context] if parts else [])
    spans = [next(iter(readings_of(each)[0].values()), None) for each in whole]
    if not spans or None in spans:
        return None
    known = [each for each in spans if each]
    finest = min(range(len(known)), key=lambda at: known[at].end - known[at].start)
    if not all(each.holds(known[finest]) for each in known):
        return None
    if not parts or known[finest].months == 1:
        return whole[finest]
    text, flag = without_flag(whole[finest])
    months = [each for each in parts if not re.match("[Qq]", each)] or parts
    text = " ".join([text, *months]) + (f" ({flag})" if flag else "")
    return text if readings_of(text)[0] else None


def _drafts(runs: Sequence[Run], names: Sequence[Name], dated: list[list[int]]) -> Iterator[_Draft]:
    alike: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for at, name in enumerate(names):
        alike[name.identity].append(at)
    for group in alike.values():
        apart: dict[tuple[str, ...], list[int]] = defaultdict(list)
        periods = (
            [number for at in group for number in set(dated[at]) - {_NO_PERIOD}] if len(group) > 1 else []
        )
        is_clash = len(set(periods)) < len(periods)
        shared = set.intersection(*(set(names[at].spare) for at in group))
        for at in group:
            apart[tuple(each for each in names[at].spare if is_clash and each not in shared)].append(at)
        for spare, members in apart.items():
            draft = _Draft(names[members[0]])
            draft.name.labels[:0] = spare
            for at in members:
                _extend(draft, runs[at], dated[at], FLAGS.index(names[at].flag))
                dated[at] = []
            if draft.periods:
                yield draft


def _extend(draft: _Draft, run: Run, numbers: list[int], flag: int) -> None:
    marks = (
        bytes(flag if flag == FLAGS.index("forecast") else mark or flag for mark in run.marks)
        if flag
        else run.marks
    )
    if numbers and _NO_PERIOD not in numbers:
        draft.values += run.values
        draft.times += run.times
        draft.periods += numbers
        draft.marks += marks
    else:
        for at in (at for at, number in enumerate(numbers) if number != _NO_PERIOD):
            draft.values.append(run.values[at])
            draft.times.append(run.times[at])
            draft.periods.append(numbers[at])
            draft.marks.append(marks[at])
    del run.values[:], run.times[:]


def _series(
    draft: _Draft,
    calendar: dict[int, Interval],
    period_flags: Sequence[Mark | None],
    releases: list[datetime | None],
    horizon: datetime | None,
) -> Series:
    name, values = draft.name, draft.values
    periods = list(map(calendar.__getitem__, draft.periods))
    released = list(map(releases.__getitem__, draft.times)) if releases else []
    flags: list[Mark | None] = []
    if any(draft.marks) or any(map(period_flags.__getitem__, calendar)):
        flags = [FLAGS[mark] or period_flags[at] for mark, at in zip(draft.marks, draft.periods, strict=True)]
    first = min(filter(None, [horizon, *set(released)]), default=None)
    if first and max(each.start for each in calendar.values()) > first.date():
        # A period that had not begun when its figure was published cannot have been measured.
        flags = [
            "forecast" if (when := time or horizon) and period.start > when.date() else flag
            for period, time, flag in zip(
                periods, released or [None] * len(periods), flags or [None] * len(periods), strict=True
            )
        ]
    if len(calendar) < len(periods) or len(set(calendar.values())) < len(calendar):
        kept = _without_repeats(name, periods, values, released)
        periods, values = [periods[at] for at in kept], array("d", (values[at] for at in kept))
        released, flags = released and [released[at] for at in kept], flags and [flags[at] for at in kept]
    headings = tuple(each for each in dict.fromkeys(name.headings) if each not in (name.title, *name.labels))
    return Series(
        name.title, periods, values, name.place, name.unit, tuple(name.labels), headings, name.url,
        released if any(released) else (), flags if any(flags) else (),
    )  # fmt: skip


def _without_repeats(
    name: Name, periods: list[Interval], values: Sequence[float], released: list[datetime | None]
) -> list[int]:
    first: dict[tuple[Interval, datetime | None], int] = {}
    for at, period in enumerate(periods):
        before = values[first.setdefault((period, released[at] if released else None), at)]
        if before != values[at]:
            what = ", ".join(filter(None, [name.title, *name.labels, name.place]))
            raise UnclearError(
                f"it gives both {before:.15g} and {values[at]:.15g} for {what[:200]} in {period.label}: "
                "add a column that tells them apart, or a `published_at` column if one revises the other"
            )
    return list(first.values())
