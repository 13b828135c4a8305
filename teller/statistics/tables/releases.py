"""When a table says that it was published."""

from collections.abc import Sequence
from datetime import UTC, datetime, time

from teller.statistics.tables.calendar import readings_of
from teller.statistics.tables.options import Setting
from teller.text.dates import read_time
from teller.text.table_titles import release_in


def release_date(lines: Sequence[str], setting: Setting) -> tuple[datetime | None, list[str]]:
    """With a remark if the date that the lines state cannot be used."""
    written = next(filter(None, map(release_in, lines)), None)
    if not written or setting.options.published_at:
        return None, []
    readings = readings_of(written)[0]
    chosen = readings.get(setting.options.dates or "")
    days = {each.start for each in ([chosen] if chosen else readings.values()) if each.frequency == "day"}
    if len(days) == 1:
        return datetime.combine(days.pop(), time(), UTC), []
    if not readings and (stated := read_time(written)):
        return stated, []
    return None, [
        f"Its release date, {written}, is not one certain day: give --option published_at=2024-01-31."
    ]
