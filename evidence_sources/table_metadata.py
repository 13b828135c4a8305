"""What a file beside a table says of it: Our World in Data's NAME.metadata.json, or a folder's list."""

import json
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from teller.statistics.series import Series
from teller.statistics.tables.options import Reading, Setting
from teller.text.dates import read_time
from teller.text.table_units import spelt_out

_OWN, _SHARED = ".metadata.json", "metadata.json"
_LARGEST = 5 * 2**20


def metadata_files(table: Path) -> list[Path]:
    return [table.with_name(table.stem + _OWN), table.with_name(_SHARED)]


def is_metadata(file: Path) -> bool:
    """Whether it describes a table that lies beside it, and so is no evidence itself."""
    if file.name == _SHARED:
        return any(
            Path(name).name == name and file.with_name(name).is_file() for name in _listed(file) if name
        )
    return file.name.endswith(_OWN) and file.with_name(file.name.removesuffix(_OWN) + ".csv").is_file()


def with_listed_names(setting: Setting, table: Path) -> Setting:
    """A folder's metadata.json may list a `filename`, `title`, `unit` and `place` for each table."""
    entry, options = _listed(table.with_name(_SHARED)).get(table.name, {}), setting.options
    title, unit, place = (getattr(options, name) or _text(entry, name) for name in ("title", "unit", "place"))
    return replace(setting, options=replace(options, title=title, unit=unit, place=place))


def with_column_details(reading: Reading, table: Path, setting: Setting) -> Reading:
    """The units, the address and the date that Our World in Data gives with a download."""
    data = _contents(table.with_name(table.stem + _OWN))
    if not isinstance(data, dict) or not isinstance(data.get("columns"), dict):
        return reading
    columns = {name: each for name, each in data["columns"].items() if isinstance(each, dict)}
    url = _text(data.get("chart"), "originalChartUrl")
    series = [_described(each, columns, url, setting) for each in reading.series]
    dates = [time for each in columns.values() if (time := read_time(_text(each, "lastUpdated") or ""))]
    return replace(reading, series=series, published_at=reading.published_at or max(dates, default=None))


def _described(
    series: Series, columns: dict[str, dict[str, Any]], url: str | None, setting: Setting
) -> Series:
    own = {each.replace("_", " ").casefold() for each in (series.title, *series.labels)}
    found = [
        (name, each)
        for name, each in columns.items()
        if len(columns) == 1
        or own
        & {
            text.replace("_", " ").casefold()
            for text in (name, _text(each, "titleShort"), _text(each, "shortName"))
            if text
        }
    ]
    series = replace(series, url=series.url or (url if url and url.startswith("https://") else None))
    if len(found) != 1:
        return series
    name, column = found[0]
    unit, short = _text(column, "unit") or _text(column, "shortUnit"), _text(column, "titleShort")
    is_short_name = series.title == (_text(column, "shortName") or "").replace("_", " ")
    return replace(
        series,
        title=short if short and is_short_name and not setting.options.title else series.title,
        unit=series.unit or (unit and spelt_out(unit)),
        headings=tuple(dict.fromkeys([*series.headings, *[name] * (name != series.title and " " in name)])),
    )


def _listed(file: Path) -> dict[str, dict[str, Any]]:
    data = _contents(file)
    return {
        name: each for each in (data if isinstance(data, list) else ()) if (name := _text(each, "filename"))
    }


def _text(entry: object, key: str) -> str | None:
    value = entry.get(key) if isinstance(entry, dict) else None
    return value.strip() or None if isinstance(value, str) else None


def _contents(file: Path) -> Any:
    """None if there is no such file. One that is not JSON is named when it is read as a table."""
    try:
        status = file.stat()
        return (
            _parsed(file, status.st_mtime_ns, status.st_size)
            if status.st_size <= _LARGEST and file.is_file()
            else None
        )
    except (OSError, ValueError, RecursionError):
        return None


@lru_cache(maxsize=4)
def _parsed(file: Path, _modified: int, _size: int) -> Any:
    return json.loads(file.read_bytes())
