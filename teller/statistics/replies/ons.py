"""The JSON behind a time series on the ONS's website."""

from datetime import UTC, date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from teller.statistics.replies.codes import number_in, period_coded, time_in
from teller.statistics.replies.figures import Figures, Naming, Table, reading
from teller.text.agency_titles import is_three_month_average, ons_title
from teller.text.intervals import Interval

SITE = "https://www.ons.gov.uk"


def is_ons(data: Any) -> bool:
    return isinstance(data, dict) and data.get("type") == "timeseries" and "description" in data


def read_ons(data: Any) -> Table:
    with reading("ONS time series"):
        about = data["description"]
        titled = ons_title(about["title"], about.get("unit") or "", about.get("preUnit") or "")
        url = SITE + uri if (uri := data.get("uri", "")).startswith("/") else None
        naming = Naming(titled.title, titled.place, titled.unit, url=url)
        is_rolling = bool(about.get("monthLabelStyle")) or is_three_month_average(about["title"])
        released = _day_of(about.get("releaseDate"))
        figures = Figures(released)
        for row in (each for name in ("years", "quarters", "months") for each in data.get(name) or []):
            period = period_coded(row["date"])
            if is_rolling and period.frequency == "month":
                period = Interval(period.moved(-1).start, period.moved(1).end, "span")
            # A figure's own date is when it last changed, or when it was loaded, which may be after release.
            changed = min(filter(None, [_day_of(row.get("updateDate")), released]), default=None)
            figures.add(naming, period, number_in(row["value"]), released=changed)
        return figures.series(), released


def next_release(data: Any) -> date | None:
    """None where it is "To be announced"."""
    try:
        day, month, year = str(data["description"].get("nextRelease")).split()
        return period_coded(f"{year} {month}").start.replace(day=int(day))
    except ValueError:
        return None


def _day_of(stamp: object) -> datetime | None:
    """The ONS writes London's midnight in UTC, which in summer is the day before."""
    moment = time_in(stamp)
    return moment and datetime.combine(moment.astimezone(ZoneInfo("Europe/London")), time(), UTC)
