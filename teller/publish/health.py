"""Whether a feed or a trusted source is failing, late or frozen, in the words of every page and alert."""

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from teller.publish.mart_times import as_in_marts
from teller.publish.page import age
from teller.stories.findings import listed
from teller.warehouse.connection import Reader

# Airflow polls every half hour and refreshes every four hours. `teller run` does both before it reports.
_FEED_LATE_AFTER = timedelta(hours=3)
_SOURCE_LATE_AFTER = timedelta(hours=9)

_GAPS_FOR_A_SURE_PACE = 100
# Longer than any night.
_LEAST_QUIET = timedelta(hours=20)
_GAPS_FOR_A_PACE = 15
_LEAST_QUIET_WITH_FEW_GAPS = timedelta(days=3)
_QUIET_WITH_NO_GAPS = timedelta(days=10)
_A_MONDAY = datetime(1970, 1, 5, tzinfo=UTC)


def feed_fault(feed: Mapping[str, Any], now: datetime) -> str | None:
    """What is wrong with a row of `feed_health`, as a sentence. A `now` with no zone is in UTC."""
    return _reading_fault(feed, now, _FEED_LATE_AFTER) or _silence(feed)


def source_fault(source: Mapping[str, Any], now: datetime) -> str | None:
    """The same for a row of `evidence_health`."""
    return _reading_fault(source, now, _SOURCE_LATE_AFTER)


def lasting_feed_fault(feed: Mapping[str, Any], now: datetime) -> str | None:
    """As `feed_fault`, but not while the next poll may well mend it."""
    return feed_fault(feed, now) if _is_overdue(feed, now, _FEED_LATE_AFTER) else _silence(feed)


def lasting_source_fault(source: Mapping[str, Any], now: datetime) -> str | None:
    return source_fault(source, now) if _is_overdue(source, now, _SOURCE_LATE_AFTER) else None


def was_read(feed: Mapping[str, Any], now: datetime) -> bool:
    """Whether its last poll worked and is recent, even if it has nothing new."""
    return not _reading_fault(feed, now, _FEED_LATE_AFTER)


def unread_sources(db: Reader) -> str | None:
    """A sentence on the trusted sources that have never been read, and so have no say in a check."""
    names = db.column("select source from evidence_health where last_success_at is null order by source")
    return f"Not read yet, and so not searched: {listed(names, most=3)}." if names else None


def named_faults(
    rows: Sequence[Mapping[str, Any]],
    fault_of: Callable[[Mapping[str, Any], datetime], str | None],
    now: datetime,
) -> list[str]:
    """A line for each feed or source that has a fault, or one for them all if Teller itself has stopped."""
    faulty = [(each, fault) for each in rows if (fault := fault_of(each, now))]
    if not faulty:
        return []
    noun, late_after = ("feed", _FEED_LATE_AFTER) if "url" in rows[0] else ("source", _SOURCE_LATE_AFTER)
    if rows[1:] and all(_is_overdue(each, now, late_after) and not each["last_error"] for each in rows):
        since = max(each["last_success_at"] for each in rows)
        return [f"No {noun} has been read for {age(as_in_marts(now) - since)}."]
    return [
        f"{noun.capitalize()} {each.get('source') or each['title'] or each['url']}: {fault}"
        for each, fault in faulty
    ]


def _is_overdue(health: Mapping[str, Any], now: datetime, late_after: timedelta) -> bool:
    read_at = health["last_success_at"]
    return as_in_marts(now) - read_at > late_after if read_at else bool(health["last_error"])


def _reading_fault(health: Mapping[str, Any], now: datetime, late_after: timedelta) -> str | None:
    read_at, error = health["last_success_at"], health["last_error"]
    if read_at and _is_overdue(health, now, late_after):
        return f"It has not been read for {age(as_in_marts(now) - read_at)}. {error or ''}".strip()
    return error or (None if read_at else "It has not been read yet.")


def _silence(feed: Mapping[str, Any]) -> str | None:
    """Counted up to the last poll that worked, since nothing is known of the time after it."""
    since, read_at, is_empty = feed.get("quiet_since"), feed["last_success_at"], feed.get("entries") == 0
    if not read_at or feed.get("is_satire"):
        return None
    if not since:
        return "It is empty, and has never listed an article." if is_empty else None
    quiet = _on_weekdays(read_at) - _on_weekdays(since) if feed["rests_at_weekends"] else read_at - since
    if quiet <= _longest_quiet(feed):
        return None
    found = f"It {'is empty, and ' * is_empty}has had no new article for {age(read_at - since)}"
    if feed["known_gaps"] < _GAPS_FOR_A_PACE:
        return f"{found}."
    usual = age(timedelta(hours=feed["usual_quiet_hours"] + 1))
    apart = ", weekends apart" if feed["rests_at_weekends"] else ""
    return f"{found}, and is seldom quiet for more than {usual}{apart}."


def _longest_quiet(feed: Mapping[str, Any]) -> timedelta:
    if not feed["known_gaps"]:
        return _QUIET_WITH_NO_GAPS
    least = _LEAST_QUIET if feed["known_gaps"] >= _GAPS_FOR_A_PACE else _LEAST_QUIET_WITH_FEW_GAPS
    times = 2 if feed["known_gaps"] >= _GAPS_FOR_A_SURE_PACE else 3
    return max(least, times * timedelta(hours=feed["usual_quiet_hours"]))


def _on_weekdays(moment: datetime) -> timedelta:
    weeks, rest = divmod(moment.replace(tzinfo=UTC) - _A_MONDAY, timedelta(weeks=1))
    return timedelta(days=5 * weeks) + min(rest, timedelta(days=5))
