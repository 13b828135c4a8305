"""When to ask a server again."""

from datetime import datetime, timedelta

from teller.web.errors import OfflineError, RefusedError, WebError

LONGEST_WAIT = timedelta(hours=24)
# Some servers answer 304 wrongly for days, so a feed is read in full at least this often.
FULL_READ_EVERY = timedelta(hours=6)

_FAILURES_BEFORE_BACKING_OFF = 3
_FIRST_BACK_OFF = timedelta(minutes=15)
_LONGEST_BACK_OFF = timedelta(hours=6)
_PAGE_TRIES = 3
_PAGE_RETRY = timedelta(hours=1)


def next_poll(now: datetime, failures: int, error: Exception) -> datetime | None:
    """After the latest of `failures` in a row. None is at the next poll. A feed is never given up."""
    if isinstance(error, OfflineError):
        return None
    wait = _asked_wait(error)
    if failures >= _FAILURES_BEFORE_BACKING_OFF:
        doublings = min(failures - _FAILURES_BEFORE_BACKING_OFF, 10)
        wait = max(wait, min(_FIRST_BACK_OFF * 2**doublings, _LONGEST_BACK_OFF))
    return now + wait if wait else None


def is_waiting(now: datetime, not_before: datetime | None) -> bool:
    """A longer wait than Teller ever sets means that the clock was put back."""
    return not_before is not None and timedelta(0) < not_before - now <= LONGEST_WAIT


def next_page_try(now: datetime, tries: int, error: Exception) -> datetime | None:
    """None when trying again is pointless."""
    if tries >= _PAGE_TRIES or not isinstance(error, WebError) or isinstance(error, RefusedError):
        return None
    if error.status in range(400, 500) and error.status not in (408, 429):
        return None
    return now + max(_PAGE_RETRY * tries, _asked_wait(error))


def _asked_wait(error: Exception) -> timedelta:
    if not isinstance(error, WebError):
        return timedelta(0)
    if error.retry_after is None:
        return _FIRST_BACK_OFF if error.status == 429 else timedelta(0)
    return timedelta(seconds=min(error.retry_after, LONGEST_WAIT.total_seconds()))
