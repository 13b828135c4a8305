"""Times as the marts hold them: in UTC, with no zone."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo


def as_in_marts(moment: datetime) -> datetime:
    """A time with no zone is taken to be one already."""
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def start_of(day: date, zone: ZoneInfo) -> datetime:
    return as_in_marts(datetime.combine(day, time(), zone))
