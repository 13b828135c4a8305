"""The periods of one table. What "03/04/2024", "2011-12" or "2024-01-01" means is decided by the others."""

import re
from collections.abc import Collection, Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise

from teller.statistics.tables.options import TableOptions, UnclearError
from teller.text.figure_cells import Mark, without_flag
from teller.text.intervals import Interval, fiscal_year, month, quarter, year
from teller.text.period_cells import Readings, period_readings, without_marks

_FEWEST_DATES = 3
_EARLY_YEAR = re.compile(r"[1-9]\d{0,3}")
_DAY_NUMBER = re.compile(r"[2-6]\d{4}")
_EXCEL_DAY_ZERO = date(1899, 12, 30)
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)?")


def readings_of(text: str) -> tuple[Readings, Mark | None]:
    """Of a cell that is known to be meant as a period, so that "950", "202401" and "45306" are too."""
    text, flag = without_flag(without_marks(text))
    if compact := _COMPACT.fullmatch(text):
        text = "-".join(filter(None, compact.groups())) if compact[3] else f"{compact[1]}M{compact[2]}"
    if _DAY_NUMBER.fullmatch(text):
        text = (_EXCEL_DAY_ZERO + timedelta(days=int(text))).isoformat()
    is_early = _EARLY_YEAR.fullmatch(text) and int(text) < 1500
    return {"": year(int(text))} if is_early else period_readings(text), flag


class Calendar:
    def __init__(self, texts: Sequence[str], options: TableOptions) -> None:
        """`texts` are the table's distinct periods as written. The other methods take places in it."""
        self._texts, self._options = texts, options
        read = [readings_of(text) for text in texts]
        self._readings, self.flags = [each for each, _ in read], [flag for _, flag in read]
        self.remarks: list[str] = []
        self._order = options.dates or self._date_order()
        days = {
            each[key].start for each in self._readings for key in ("", self._order) if _is_day(each.get(key))
        }
        self._dates_are = _frequency_of(days)
        if self._dates_are == "day" and not options.frequency and _are_yearly(days):
            self.remarks.append(
                "Its dates were read as days. If they are years, give --option frequency=year or fiscal."
            )
        self._known = lru_cache(maxsize=256)(self._read)
        self._years_are = self._kind_of_years(range(len(texts)))

    def periods(self, used: frozenset[int]) -> dict[int, Interval]:
        """Those of one series, since a file may hold both monthly and yearly ones."""
        return self._known(used)[0]

    def repeats(self, used: frozenset[int]) -> bool:
        """Whether two of them are one period, written in two ways."""
        return self._known(used)[1]

    def _read(self, used: frozenset[int]) -> tuple[dict[int, Interval], bool]:
        kind = self._kind_of_years(used) or self._years_are
        periods = {at: self._chosen(at, kind) for at in used}
        days = {at: each.start for at, each in periods.items() if _is_day(each)}
        own = _frequency_of({*days.values()}) if len(days) >= _FEWEST_DATES else self._dates_are
        for at, on in days.items():
            periods[at] = _period_at(on, self._options.frequency or own) or periods[at]
        return periods, len(set(periods.values())) < len(periods)

    def _chosen(self, at: int, kind: str | None) -> Interval:
        readings, text = self._readings[at], self._texts[at]
        if "fiscal" in readings and "month" in readings:
            if kind := kind or ("fiscal" if "/" in text else None):
                return readings[kind]
            raise UnclearError(
                f"{text} may be a fiscal year or {readings['month'].label}: "
                "give --option frequency=fiscal or --option frequency=month"
            )
        if readings.keys() & {"dmy", "mdy"} and self._order not in readings:
            raise UnclearError(
                f"{text} orders day and month otherwise than the rest: write dates as 2024-01-31"
            )
        return readings.get(self._order) or next(iter(readings.values()))

    def _kind_of_years(self, used: Collection[int]) -> str | None:
        if self._options.frequency in ("fiscal", "month"):
            return self._options.frequency
        kinds = [each.keys() & {"fiscal", "month"} for each in map(self._readings.__getitem__, used)]
        sure = {kind for each in kinds if len(each) == 1 for kind in each}
        if not sure and sum(map(bool, kinds)) > 1:
            return "fiscal"  # nobody gives November 2010 and December 2011 alone
        return sure.pop() if len(sure) == 1 else None

    def _date_order(self) -> str:
        dates = {
            text: each
            for text, each in zip(self._texts, self._readings, strict=True)
            if each.keys() & {"dmy", "mdy"}
        }
        fitting = [order for order in ("dmy", "mdy") if all(order in each for each in dates.values())]
        unsure = next((text for text, each in dates.items() if len(set(each.values())) > 1), None)
        if len(fitting) < 2 or not unsure:
            return fitting[0] if fitting else "dmy"
        for order in fitting:
            days = [each[order].start for each in dates.values()]
            if (
                all(each.day == 1 for each in days)
                and len({each.year for each in days}) > 1
                and len(days) > 4
            ):
                self.remarks.append(
                    f"{unsure} was read as {dates[unsure][order].label}, since each date then opens a month. "
                    f"If it is not, give --option dates={'mdy' if order == 'dmy' else 'dmy'}."
                )
                return order
        either = " or ".join(each.label for each in dates[unsure].values())
        raise UnclearError(f"{unsure} may be {either}: give --option dates=dmy or --option dates=mdy")


def _is_day(period: Interval | None) -> bool:
    return period is not None and period.frequency == "day"


def _are_yearly(days: Collection[date]) -> bool:
    return (
        len(days) >= _FEWEST_DATES
        and len({each.month for each in days}) == 1
        and len({each.year for each in days}) == len(days)
    )


def _frequency_of(days: Collection[date]) -> str:
    """Dates that all open months, or all close them, stand for months, quarters or years."""
    opens = all(each.day == 1 for each in days)
    if len(days) < 2 or not (opens or all((each + timedelta(days=1)).day == 1 for each in days)):
        return "day"
    months = sorted(12 * each.year + each.month - opens for each in days)
    if all(each % 12 == 0 for each in months):
        return "year"
    step = min(later - earlier for earlier, later in pairwise(months))
    return (
        "quarter" if step == 3 and all(each % 3 == 0 for each in months) else "month" if step == 1 else "day"
    )


def _period_at(on: date, frequency: str) -> Interval | None:
    match frequency:
        case "year":
            return year(on.year)
        case "fiscal" if on.day == 1 and on.month > 1:
            return fiscal_year(on.year, on.month)
        case "fiscal":
            is_last = (on + timedelta(days=1)).day == 1 and on.month < 12
            return (
                fiscal_year(on.year - 1, on.month + 1) if is_last else fiscal_year(on.year - (on.month < 4))
            )
        case "quarter":
            return quarter(on.year, (on.month + 2) // 3)
        case "month":
            return month(on.year, on.month)
    return None
