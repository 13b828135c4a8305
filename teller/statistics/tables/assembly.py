"""A table's rows to series: its figures gathered, named and dated, and no period given two values."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import compress

from teller.statistics.series import Series
from teller.statistics.tables.calendar import Calendar
from teller.statistics.tables.columns import Column, is_plain_form
from teller.statistics.tables.dating import NO_PERIOD, Dating
from teller.statistics.tables.gathering import FLAGS, Gathered, Run
from teller.statistics.tables.naming import Name, Namer
from teller.statistics.tables.options import Reading, Setting, UnclearError
from teller.statistics.tables.titling import Titler
from teller.text.figure_cells import Mark
from teller.text.intervals import Interval
from teller.text.table_titles import Title

# A flash estimate may come out some days before its month ends.
_EARLIEST_MEASUREMENT = timedelta(days=31)


@dataclass
class _Draft:
    name: Name
    values: "array[float]" = field(default_factory=lambda: array("d"))
    periods: list[int] = field(default_factory=list)
    """Places in the calendar."""
    times: "array[int]" = field(default_factory=lambda: array("I"))
    marks: bytearray = field(default_factory=bytearray)


def assemble(
    columns: Sequence[Column],
    gathered: Gathered,
    title: Title,
    setting: Setting,
    published_at: datetime | None,
) -> Reading | None:
    """None if no figure has a period. `gathered` is used up."""
    runs, is_plain = gathered.runs, is_plain_form(columns)
    names = list(map(Namer(columns, runs, title, setting.options).name, runs))
    dating = Dating(columns, gathered, title, setting)
    numbers = dating.numbers(runs, names)
    if not dating.periods:
        return None
    remarks = gathered.settle_decimals(setting)
    calendar = Calendar(list(dating.periods), setting.options)
    Titler(title, setting, is_plain=is_plain).complete(runs, names)
    releases, published_at = dating.releases(), setting.options.published_at or published_at
    series = []
    for draft in _drafts(runs, names, numbers):
        released = list(map(releases.__getitem__, draft.times)) if releases else []
        series.append(_series(draft, calendar, released, published_at, setting.now))
    for counts, what in (
        (dating.undated, "Figures with no period that Teller can read"),
        (gathered.unread, "Cells that are not one number"),
    ):
        if counts:
            remarks.append(f"{what} were left out: {counts.total():,}, such as {next(iter(counts))[:60]!r}.")
    return Reading(series, published_at, [*calendar.remarks, *remarks], is_plain=is_plain)


def _drafts(runs: Sequence[Run], names: Sequence[Name], dated: list[list[int]]) -> Iterator[_Draft]:
    alike: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for at, name in enumerate(names):
        if dated[at]:
            alike[name.identity].append(at)
    for group in alike.values():
        periods = [number for at in group for number in {*dated[at]} - {NO_PERIOD}] if len(group) > 1 else []
        is_clash = len(set(periods)) < len(periods)
        shared = set.intersection(*(set(names[at].spare) for at in group))
        apart: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for at in group:
            apart[tuple(each for each in names[at].spare if is_clash and each not in shared)].append(at)
        for spare, members in apart.items():
            draft = _Draft(names[members[-1]])
            draft.name.labels[:0] = spare
            for at in members:
                _extend(draft, runs[at], dated[at], FLAGS.index(names[at].flag))
                del dated[at][:], runs[at].values[:], runs[at].times[:]
            if draft.periods:
                yield draft


def _extend(draft: _Draft, run: Run, numbers: list[int], flag: int) -> None:
    is_grave = flag == FLAGS.index("forecast")
    marks = bytes(flag if is_grave else mark or flag for mark in run.marks) if flag else run.marks
    if NO_PERIOD not in numbers:
        draft.values += run.values
        draft.times += run.times
        draft.periods += numbers
        draft.marks += marks
        return
    kept = [number != NO_PERIOD for number in numbers]
    draft.values.extend(compress(run.values, kept))
    draft.times.extend(compress(run.times, kept))
    draft.periods.extend(compress(numbers, kept))
    draft.marks.extend(compress(marks, kept))


def _series(
    draft: _Draft,
    calendar: Calendar,
    released: list[datetime | None],
    published_at: datetime | None,
    now: datetime | None,
) -> Series:
    name, values = draft.name, draft.values
    known = calendar.periods(used := frozenset(draft.periods))
    periods = list(map(known.__getitem__, draft.periods))
    flags: list[Mark | None] = []
    if any(draft.marks) or any(map(calendar.flags.__getitem__, known)):
        flags = [
            _graver(FLAGS[mark], calendar.flags[at])
            for mark, at in zip(draft.marks, draft.periods, strict=True)
        ]
    earliest = min(filter(None, [published_at, now, *set(released)]), default=None)
    if earliest and max(each.end for each in known.values()) > earliest.date():
        nothing = [None] * len(periods)
        flags = [
            "forecast" if _lies_ahead(period, time or published_at, now) else flag
            for period, time, flag in zip(periods, released or nothing, flags or nothing, strict=True)
        ]
    if len(known) < len(periods) or calendar.repeats(used):
        kept = _without_repeats(name, periods, values, released)
        periods, values = [periods[at] for at in kept], array("d", (values[at] for at in kept))
        released, flags = released and [released[at] for at in kept], flags and [flags[at] for at in kept]
    own = {each.casefold() for each in (name.title, *name.labels)}
    headings = {each.casefold(): each for each in name.headings if each and each.casefold() not in own}
    return Series(
        title=name.title,
        periods=periods,
        values=values,
        place=name.place,
        unit=name.unit,
        labels=tuple(name.labels),
        headings=tuple(headings.values()),
        url=name.url,
        released=released if any(released) else (),
        flags=flags if any(flags) else (),
    )


def _graver(own: Mark | None, of_period: Mark | None) -> Mark | None:
    return of_period if of_period == "forecast" else own or of_period


def _lies_ahead(period: Interval, published_at: datetime | None, now: datetime | None) -> bool:
    """Whether it was far from over when its figure was published, or with no such date, has not begun."""
    if published_at and period.frequency != "day":
        return period.end - published_at.date() > _EARLIEST_MEASUREMENT
    known_on = published_at or now
    return period.start > (known_on.date() if known_on else date.max)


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
