"""The stretch of time that a statistic is for: a year, a quarter, a month, a day or a fiscal year."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal

from teller.text.vocabulary import MONTH_NAMES

Frequency = Literal["year", "fiscal year", "quarter", "month", "day", "span"]
_FISCAL_YEAR_OPENS = 4


@dataclass(frozen=True, order=True)
class Interval:
    start: date
    end: date
    """Its last day."""
    frequency: Frequency
    """A "span" is any other length, such as a week, three rolling months or 2015 to 2017."""

    @property
    def months(self) -> int:
        return _month_number(self.end) - _month_number(self.start) + 1

    @property
    def is_whole_months(self) -> bool:
        return self.start.day == 1 and (self.end + timedelta(days=1)).day == 1

    @property
    def label(self) -> str:
        """Such as "2023", "2023/24", "2023 Q1" or "March 2023"."""
        first, last = self.start, self.end
        if self.frequency == "fiscal year":
            return f"{first.year}/{last.year % 100:02}"
        if self.frequency == "quarter":
            return f"{first.year} Q{(first.month + 2) // 3}"
        if not self.is_whole_months:
            ends = [f"{each.day} {_month_of(each)}" for each in (first, last)]
        elif (first.month, last.month) == (1, 12):
            ends = [str(first.year), str(last.year)]
        else:
            ends = [_month_of(first), _month_of(last)]
        return " to ".join(dict.fromkeys(ends))

    def holds(self, other: "Interval") -> bool:
        return self.start <= other.start and other.end <= self.end

    def moved(self, months: int) -> "Interval":
        """The like interval that many months later."""
        if self.is_whole_months:
            first = _month_number(self.start) + months
            return _months(first, first + self.months - 1, self.frequency)
        start = months_later(self.start, months)
        return Interval(start, start + (self.end - self.start), self.frequency)


def year(number: int) -> Interval:
    return _months(12 * number, 12 * number + 11, "year")


def fiscal_year(first_year: int, first_month: int = _FISCAL_YEAR_OPENS) -> Interval:
    """ "2023/24" seldom says when it opens. Claims are matched to it by its first year alone."""
    first = 12 * first_year + first_month - 1
    return _months(first, first + 11, "fiscal year")


def quarter(of_year: int, number: int) -> Interval:
    first = 12 * of_year + 3 * (number - 1)
    return _months(first, first + 2, "quarter")


def month(of_year: int, number: int) -> Interval:
    return _months(12 * of_year + number - 1, 12 * of_year + number - 1, "month")


def day(on: date) -> Interval:
    return Interval(on, on, "day")


def spanning(first: Interval, last: Interval) -> Interval:
    """From the start of one to the end of the other. January to March is a quarter, and not a span."""
    whole = Interval(first.start, last.end, "span")
    usual = (first, year(whole.start.year), quarter(whole.start.year, (whole.start.month + 2) // 3))
    return next((each for each in usual if (each.start, each.end) == (whole.start, whole.end)), whole)


def months_between(first: date, last: date) -> int:
    return _month_number(last) - _month_number(first)


def months_later(on: date, months: int) -> date:
    in_year, index = divmod(_month_number(on) + months, 12)
    return date(in_year, index + 1, min(on.day, calendar.monthrange(in_year, index + 1)[1]))


@lru_cache(maxsize=65_536)
def _months(first: int, last: int, frequency: Frequency) -> Interval:
    (first_year, first_index), (last_year, last_index) = divmod(first, 12), divmod(last, 12)
    end = date(last_year, last_index + 1, calendar.monthrange(last_year, last_index + 1)[1])
    return Interval(date(first_year, first_index + 1, 1), end, frequency)


def _month_number(on: date) -> int:
    return 12 * on.year + on.month - 1


def _month_of(on: date) -> str:
    return f"{MONTH_NAMES[on.month - 1].capitalize()} {on.year}"
