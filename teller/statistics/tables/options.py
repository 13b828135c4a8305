"""What the desk may say about a table, and what is said back when a table is unclear."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from teller.documents.tables.limits import TableError
from teller.statistics.series import Series

DateOrder = Literal["dmy", "mdy"]
DecimalMark = Literal["point", "comma"]
PeriodKind = Literal["year", "fiscal", "quarter", "month", "day"]


@dataclass(frozen=True)
class TableOptions:
    title: str | None = None
    unit: str | None = None
    place: str | None = None
    period: str | None = None
    """For a table that states none."""
    published_at: datetime | None = None
    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    frequency: PeriodKind | None = None
    """What a date stands for, and whether "2011-12" is a fiscal year or a month."""


@dataclass(frozen=True)
class Setting:
    """All that is known of a table from outside its own cells."""

    options: TableOptions = TableOptions()
    names: tuple[str, ...] = ()
    """Of its sheet, its file and its source, which may say what it measures. The best comes first."""
    period: str | None = None
    """Of a sheet that is named for one."""
    separator: str = ""
    """Of a delimited file. One with semicolons may well have decimal commas."""
    now: datetime | None = None


@dataclass(frozen=True)
class Reading:
    series: list[Series]
    published_at: datetime | None = None
    remarks: list[str] = field(default_factory=list)
    """A sentence for each thing that was assumed or left out."""
    notes: list[str] = field(default_factory=list)
    """What the table says in words, where that is not in lines above or below it."""
    is_a_list: bool = False
    """Its rows name people or things and say more of them in words, so they are worth quoting too."""
    is_plain: bool = False
    """It is in Teller's own form, so it holds nothing but its series."""


class UnclearError(TableError):
    """The table holds figures for periods, and cannot be read as series until the desk settles something."""

    is_only_figures = False
    """It has no columns of words, so its rows would be of little use as passages."""
