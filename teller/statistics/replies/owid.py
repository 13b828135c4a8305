"""A chart of Our World in Data: its CSV, and the JSON that describes the columns."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import Any

from teller.statistics.replies.codes import number_in, period_coded, time_in
from teller.statistics.replies.figures import Figures, Naming, Table, reading
from teller.text import intervals
from teller.text.dimensions import names_two_measures, note_named

_PROJECTED, _TAKEN_FROM = "__projected", "__original_year"


def read_owid(data: bytes, about: Mapping[str, Any], url: str) -> Table:
    with reading("chart"):
        rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
        header = next(rows, [])
        at = {name.lower(): index for index, name in enumerate(header)}
        if "entity" not in at or not at.keys() & {"year", "day"}:
            raise ValueError("it has no columns for entity and year")
        columns = _columns(header, about, url)
        updated = max(
            filter(None, (time_in(each.get("lastUpdated")) for each in about["columns"].values())),
            default=None,
        )
        figures = Figures(updated)
        for row in filter(None, rows):
            if "year" in at and int(row[at["year"]]) < 1:
                continue  # the calendar of dates begins at the year 1
            period = intervals.year(int(row[at["year"]])) if "year" in at else period_coded(row[at["day"]])
            for index, (naming, is_forecast) in columns.items():
                # Some charts fill a gap with a nearby year's figure.
                taken_from = at.get(f"{header[index]}{_TAKEN_FROM}".lower())
                if taken_from is None or row[taken_from] == str(period.start.year):
                    placed = naming._replace(place=row[at["entity"]])
                    figures.add(placed, period, number_in(row[index]), "forecast" if is_forecast else None)
        return figures.series(), updated


def _columns(header: list[str], about: Mapping[str, Any], url: str) -> dict[int, tuple[Naming, bool]]:
    """The columns of numbers by position, each with whether it is a projection."""
    numeric = {
        key: each for key, each in about["columns"].items() if each.get("type") in ("Numeric", "Integer")
    }
    short = {key: each.get("titleShort") or key for key, each in numeric.items()}
    uses, chart = Counter(short.values()), _plain(about["chart"]["title"])
    found = {}
    for key, column in numeric.items():
        own = _plain(short[key] if uses[short[key]] == 1 else key)
        title = own if names_two_measures(chart) else chart
        labels = (own,) if len(numeric) > 1 and own != title else ()
        unit = _plain(column.get("unit") or column.get("shortUnit") or "") or None
        naming = Naming(title, None, unit, labels, () if labels or own == title else (own,), url)
        names = {key, column.get("shortName"), *[short[key]] * (uses[short[key]] == 1)}
        for index, name in enumerate(header):
            if name in names or name.removesuffix(_PROJECTED) in names:
                found[index] = naming, name.endswith(_PROJECTED) or note_named(key) == "forecast"
    if not found:
        raise ValueError("none of its columns is described as one of numbers")
    return found


def _plain(name: str) -> str:
    """With "CO₂" as it is typed."""
    return unicodedata.normalize("NFKC", name).strip()
