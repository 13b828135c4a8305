"""The JSON of the World Bank's Indicators API: a header, and then a list of figures."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from teller.statistics.replies.codes import flag_coded, number_in, period_coded, time_in
from teller.statistics.replies.figures import Figures, Naming, Table, reading
from teller.text.dimensions import split_indicator


def is_world_bank(data: Any) -> bool:
    header = data[0] if isinstance(data, list) and len(data) == 2 else None
    return isinstance(header, dict) and {"pages", "per_page"} <= header.keys()


def read_world_bank(data: Any) -> Table:
    with reading("World Bank reply"):
        header, rows = data
        updated = time_in(header.get("lastupdated"))
        figures = Figures(updated)
        for row in rows or []:
            flag = flag_coded(row.get("obs_status") or "")
            figures.add(_naming_of(row), period_coded(row["date"]), number_in(row["value"]), flag)
        return figures.series(), updated


def _naming_of(row: Mapping[str, Any]) -> Naming:
    indicator, country = row["indicator"], row["country"]
    return _naming(indicator["id"], indicator["value"], country["id"], country["value"], row.get("unit"))


@lru_cache(maxsize=1024)
def _naming(indicator: str, name: str, country: str, place: str, unit: str | None) -> Naming:
    title, in_title, method = split_indicator(name)
    url = f"https://data.worldbank.org/indicator/{quote(indicator)}?locations={quote(country)}"
    return Naming(title, place.strip(), in_title or unit or None, headings=method, url=url)
