"""FRED's JSON: a series' description, and its observations with the dates from which each stood."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from teller.statistics.replies.codes import number_in, time_in
from teller.statistics.replies.figures import Figures, Naming, Table, reading
from teller.text import intervals
from teller.text.agency_titles import fred_title
from teller.text.dimensions import is_whole
from teller.text.intervals import Interval

_MONTHS = {"M": 1, "Q": 3, "SA": 6}
_DAYS = {"W": 7, "BW": 14}


def read_fred(
    about: Mapping[str, Any], observations: Sequence[Mapping[str, str]], has_vintages: bool
) -> Table:
    """Without vintages, an observation's `realtime_start` is only the day on which it was asked for."""
    with reading("FRED series"):
        titled, updated = fred_title(about["title"]), time_in(about.get("last_updated"))
        adjusted = about.get("seasonal_adjustment")
        labels = (adjusted,) if adjusted and not is_whole(adjusted) else ()
        url = f"https://fred.stlouisfed.org/series/{about['id']}"
        naming = Naming(titled.title, titled.place, about.get("units") or None, labels, url=url)
        latest = {
            each["date"]: each["value"]
            for each in sorted(observations, key=lambda each: each["realtime_start"])
        }
        figures = Figures(updated)
        for each in observations:
            if number_in(latest[each["date"]]) is not None:  # or else it is missing, or has been withdrawn
                released = time_in(each["realtime_start"]) if has_vintages else None
                period = _period(date.fromisoformat(each["date"]), about)
                figures.add(naming, period, number_in(each["value"]), released=released)
        return figures.series(), updated


def _period(on: date, about: Mapping[str, Any]) -> Interval:
    """FRED dates a period by its first day, but a week or a fiscal year by its last."""
    code, frequency = about["frequency_short"], about["frequency"]
    if code in _MONTHS:
        first = intervals.month(on.year, on.month)
        return intervals.spanning(first, first.moved(_MONTHS[code] - 1))
    if code in _DAYS and "Ending" in frequency:
        return Interval(on - timedelta(days=_DAYS[code] - 1), on, "span")
    if code == "D" or code in _DAYS:
        return intervals.day(on)
    if "Fiscal" in frequency and 1 < on.month < 12:
        return intervals.fiscal_year(on.year - 1, on.month + 1)
    return intervals.year(on.year)
