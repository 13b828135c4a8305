"""JSON-stat: a dataset of version 2.0, or a bundle of version 1."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Any

from teller.statistics.replies.codes import flag_coded, number_in, periods_coded, time_in
from teller.statistics.replies.cubes import FREQUENCIES, PLACES, UNITS, Category, naming_of, shared_labels
from teller.statistics.replies.figures import Figures, Naming, Table, reading
from teller.statistics.series import Flag, Series
from teller.text.dimensions import is_whole, place_of_table, power_named, scaled_unit, without_breakdown

_TIMES = ("TIME", "TIME_PERIOD", "TID", "YEAR")


@dataclass(frozen=True)
class _Dimension:
    id: str
    name: str
    labels: list[str]
    units: list[Mapping[str, Any]]
    is_named: bool


def datasets_in(data: Any) -> list[dict[str, Any]]:
    """Empty unless this is JSON-stat."""
    if not isinstance(data, dict):
        return []
    listed = data["link"].get("item", []) if isinstance(data.get("link"), dict) else []
    candidates = [data, *data.values(), *(listed if isinstance(listed, list) else [])]
    return [each for each in candidates if isinstance(each, dict) and isinstance(each.get("dimension"), dict)]


def read_json_stat(data: Any) -> Table:
    with reading("JSON-stat"):
        datasets = datasets_in(data)
        dates = [_updated(each) for each in datasets]
        series = [one for each, date in zip(datasets, dates, strict=True) for one in _series(each, date)]
        return series, max(filter(None, dates), default=None)


def _updated(dataset: Mapping[str, Any]) -> datetime | None:
    if milliseconds := dataset.get("lastUpdateDate"):  # Eurostat's, in version 1
        return datetime.fromtimestamp(milliseconds / 1000, UTC)
    return time_in(dataset.get("updated"))


def _series(dataset: dict[str, Any], updated: datetime | None) -> list[Series]:
    layout = dataset if "id" in dataset and "size" in dataset else dataset["dimension"]
    dimensions = [_dimension(id_, dataset["dimension"][id_]) for id_ in layout["id"]]
    sizes = [len(each.labels) for each in dimensions]
    values, cells = dataset["value"], math.prod(sizes)
    if sizes != layout["size"] or (isinstance(values, list) and len(values) != cells):
        raise ValueError("its dimensions, sizes and values do not agree in number")
    roles = layout.get("role") or {}
    if (time := _with_role(dimensions, roles.get("time"), _TIMES)) is None:
        raise ValueError("it has no dimension of time, so its figures have no period")
    periods = periods_coded(time.labels)
    names = _Names(dataset, [each for each in dimensions if each is not time], roles)
    stride = math.prod(sizes[dimensions.index(time) + 1 :])
    naming_at, figures = cache(names.at), Figures(updated)
    numbered: Iterable[tuple[Any, Any]] = values.items() if isinstance(values, dict) else enumerate(values)
    for key, value in numbered:
        if not 0 <= int(key) < cells:
            raise ValueError(f"the value at {key} is outside its dimensions")
        if (number := number_in(value)) is not None:
            outer, inner = divmod(int(key), stride)
            outer, period = divmod(outer, len(periods))
            figures.add(naming_at(outer * stride + inner), periods[period], number, _flag(dataset, int(key)))
    return figures.series()


def _dimension(id_: str, given: Mapping[str, Any]) -> _Dimension:
    category = given["category"]
    named, units = category.get("label") or {}, category.get("unit") or {}
    index = category.get("index") or list(named)
    codes = sorted(index, key=index.__getitem__) if isinstance(index, dict) else index
    name = re.sub(r" \([A-Z]\d+[A-Z]?\)$", "", given.get("label") or id_)
    labels = [str(named.get(code, code)).strip() for code in codes]
    # Statistics Sweden and others repeat a region's number before its name.
    if id_.upper() in PLACES:
        labels = [label.removeprefix(f"{code} ") for code, label in zip(codes, labels, strict=True)]
    return _Dimension(id_, name, labels, [units.get(code) or {} for code in codes], bool(named))


def _with_role(
    dimensions: list[_Dimension], listed: list[str] | None, usual: tuple[str, ...]
) -> _Dimension | None:
    by_id = {each.id.upper(): each for each in dimensions}
    return next((by_id[id_.upper()] for id_ in listed or usual if id_.upper() in by_id), None)


def _flag(dataset: Mapping[str, Any], position: int) -> Flag | None:
    status, names = dataset.get("status"), (dataset.get("extension") or {}).get("status", {})
    if isinstance(status, dict) and "value" in status:  # Eurostat's, in version 1
        status, names = status["value"], status.get("category", {})
    if isinstance(status, dict):
        status = status.get(str(position))
    elif isinstance(status, list):
        status = status[position if len(status) > 1 else 0] if status else None
    return flag_coded(status, names.get("label", {}).get(status, "")) if status else None


class _Names:
    """Names the series of a dataset, counting along every dimension but time."""

    def __init__(self, dataset: Mapping[str, Any], dimensions: list[_Dimension], roles: Any) -> None:
        title = dataset.get("label") or dataset.get("title") or ""
        self._dimensions = dimensions
        self._title = without_breakdown(title, (f"{each.name} {each.id}" for each in dimensions))
        self._whole_place = place_of_table(title, dataset.get("source") or "")
        self._place = _with_role(dimensions, roles.get("geo"), PLACES)
        self._shared = shared_labels(each.labels for each in dimensions if each is not self._place)

    def at(self, position: int) -> Naming:
        place, unit, categories = self._whole_place, None, []
        for dimension in reversed(self._dimensions):
            position, index = divmod(position, len(dimension.labels))
            label, stated = dimension.labels[index], dimension.units[index]
            if stated:
                name = stated.get("base") or stated.get("label") or stated.get("symbol")
                unit = scaled_unit(name, power_named(str(stated.get("multiplier") or "")))
                label = (
                    label.removesuffix(f"({name})").strip() if dimension.is_named else stated.get("label", "")
                )
            if dimension is self._place:
                place = place if is_whole(label) else label
            elif dimension.id.upper() in UNITS:
                unit = scaled_unit(label)
            elif dimension.id.upper() not in FREQUENCIES:
                categories.append(Category(dimension.id, dimension.name, label))
        return naming_of(self._title, categories[::-1], place, unit, self._shared)
