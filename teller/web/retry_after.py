"""How long a server asked to be left alone."""

from collections.abc import Mapping
from datetime import datetime

from teller.text.dates import read_time


def seconds_to_wait(headers: Mapping[str, str], now: datetime) -> float | None:
    """Retry-After holds seconds or a date. urllib3's parser is not used, since it cannot be given a clock."""
    asked = headers.get("retry-after", "").strip()
    if asked.replace(".", "", 1).isdecimal():
        return float(asked)
    until = read_time(asked)
    return max(0.0, (until - now).total_seconds()) if until else None
