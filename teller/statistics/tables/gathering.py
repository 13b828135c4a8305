"""One pass over a table's rows, which may be millions, that sorts its figures by what describes them."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import get_args

from teller.documents.tables.limits import TableError
from teller.statistics.tables.columns import Column, gives_no_figure, is_plain_form
from teller.statistics.tables.options import Setting, UnclearError
from teller.text.figure_cells import Figure, Mark, figure_in, flag_of, narrowed, status_flag
from teller.text.note_marks import without_note_marks

MAX_FIGURES = 10_000_000
MAX_SERIES = 200_000
MAX_TIMES = 500_000

FLAGS: tuple[Mark | None, ...] = (None, *get_args(Mark))
DESCRIBING = ("title", "place", "label", "unit", "scale", "code", "url")
# Most cells are like this, and need no more thought. "1.234" is not: its point may part thousands.
_PLAIN = re.compile(r"-?\d{1,20}(?:\.(?:\d\d?|\d{4,30}))?").fullmatch
_UNSURE = {"?.": 16, "?,": 32}
_FLAG_BITS = 15

Row = tuple[int, Sequence[str]]


@dataclass
class Run:
    """The figures that share their row's labels and their column's headers."""

    cells: tuple[str, ...]
    headers: tuple[str, ...]
    unit: str
    """As the figures themselves write it."""
    is_scaled: bool
    column: int
    values: "array[float]" = field(default_factory=lambda: array("d"))
    times: "array[int]" = field(default_factory=lambda: array("I"))
    """For each value, a place in `Gathered.times`."""
    marks: bytearray = field(default_factory=bytearray)
    """For each value, a place in `FLAGS`."""


class Gathered:
    def __init__(self, columns: Sequence[Column], rows: Iterable[Row]) -> None:
        """A table in the plain form is refused for a cell that is no figure. Others leave the cell out."""
        self._columns, self._is_strict = columns, is_plain_form(columns)
        self._runs: dict[tuple[object, ...], Run] = {}
        self.times: dict[tuple[tuple[str, ...], str], int] = {}
        """Each distinct set of a row's period and release cells, with a column's period, and its number."""
        self.first_rows: list[int] = []
        """Where each of the `times` is first met."""
        self.unread: Counter[str] = Counter()
        self.rows = 0
        self._decimals: dict[int, dict[str, str]] = defaultdict(dict)
        self._gather(rows)
        self.runs = list(self._runs.values())

    def _gather(self, rows: Iterable[Row]) -> None:
        columns, runs, times = self._columns, self._runs, self.times
        describing, dating = _cells_for(columns, DESCRIBING), _cells_for(columns, ("period", "released"))
        flagging = [at for at, each in enumerate(columns) if each.role == "flag"]
        valued = [(at, each.headers, each.period) for at, each in enumerate(columns) if each.role == "value"]
        pointed, width, count = set(), len(columns), 0
        for number, row in rows:
            if len(row) < width:
                row = [*row, *[""] * (width - len(row))]
            cells, when = describing(row), dating(row)
            row_flag = self._row_flag(row, flagging) if flagging else 0
            self.rows += 1
            for at, headers, period in valued:
                if not (text := row[at]):
                    continue
                if _PLAIN(text):
                    value, mark, unit, is_scaled = float(text), row_flag, "", False
                    if at not in pointed and "." in text:
                        pointed.add(at)
                        self._decimals[at]["."] = text
                elif figure := self._figure(text, at, number):
                    value, _, flag, unit, is_scaled = figure
                    mark = (FLAGS.index(flag) or row_flag) | _UNSURE.get(figure.decimal, 0)
                else:
                    continue
                if (run := runs.get(key := (cells, headers, unit, is_scaled))) is None:
                    run = runs[key] = Run(cells, headers, unit, is_scaled, at)
                if (time := times.get((when, period))) is None:
                    time = times[when, period] = len(times)
                    self.first_rows.append(number)
                run.values.append(value)
                run.times.append(time)
                run.marks.append(mark)
                count += 1
            if count > MAX_FIGURES or len(runs) > MAX_SERIES or len(times) > MAX_TIMES:
                raise TableError(
                    f"it has more than the limit of {MAX_FIGURES:,} figures, {MAX_SERIES:,} series or "
                    f"{MAX_TIMES:,} pairs of a period and a release date: split it"
                )

    def _row_flag(self, row: Sequence[str], flagging: list[int]) -> int:
        for at in flagging:
            if text := row[at].strip():
                is_sdmx = self._columns[at].heading.casefold().startswith("obs")
                if flag := status_flag(text) if is_sdmx else flag_of(text):
                    return FLAGS.index(flag)
        return 0

    def _figure(self, text: str, at: int, row: int) -> Figure | None:
        text = " ".join((text if text.isascii() else without_note_marks(narrowed(text))).split())
        if figure := figure_in(text):
            self._decimals[at].setdefault(figure.decimal, text)
        elif not gives_no_figure(text):
            if self._is_strict:
                raise TableError(
                    f"`{self._columns[at].heading}` holds {text[:40]!r}, which is not a number", row
                )
            self.unread[text[:40] if len(self.unread) < 100 else ""] += 1
        return figure

    def settle_decimals(self, setting: Setting) -> list[str]:
        """Decides what 1.234 and 1,234 are, by their column or else their table. Returns any remark."""
        shown: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
        for at, found in self._decimals.items():
            shown[self._columns[at].headers] |= found
        anywhere = {mark: text for found in shown.values() for mark, text in found.items()}
        remarks = []
        commas = set()
        for headers, found in shown.items():
            if unsure := found.get("?.") or found.get("?,"):
                sure = found.keys() & {".", ","} or anywhere.keys() & {".", ","}
                cure = "give --option decimal=point or --option decimal=comma"
                if setting.options.decimal:
                    sure = {"," if setting.options.decimal == "comma" else "."}
                elif len(sure) > 1 or (not sure and setting.separator == ";"):
                    raise UnclearError(f"the mark in {unsure} may part decimals or thousands: {cure}")
                elif not sure and setting.separator and "?." in found:
                    remarks = [
                        f"The point in {found['?.']} was read as a decimal point. "
                        "If it parts thousands, give --option decimal=comma."
                    ]
                commas |= {headers} if sure == {","} else set()
        for run in self.runs:
            if max(run.marks) > _FLAG_BITS:
                _settle(run, is_comma=run.headers in commas)
        return remarks


def _settle(run: Run, *, is_comma: bool) -> None:
    for at, mark in enumerate(run.marks):
        if mark > _FLAG_BITS:
            run.marks[at] &= _FLAG_BITS
            if is_comma:
                value = run.values[at]
                run.values[at] = round(value * 1000) if mark & _UNSURE["?."] else value / 1000


def _cells_for(columns: Sequence[Column], roles: Sequence[str]) -> Callable[[Sequence[str]], tuple[str, ...]]:
    places = [at for at, each in enumerate(columns) if each.role in roles]
    if len(places) > 1:
        return itemgetter(*places)
    return lambda row: (row[places[0]],) if places else ()
