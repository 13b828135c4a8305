"""SDMX-JSON data messages: the first draft, 1.0 and 2.0."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from teller.statistics.replies.codes import time_in
from teller.statistics.replies.figures import Table, reading
from teller.statistics.replies.sdmx import TIME, VALUE, Observation, Structure, sdmx_series

_LEVELS = ("dataSet", "dataset", "series", "observation", "dimensionGroup")
_Component = Mapping[str, Any]


def is_sdmx_json(data: Any) -> bool:
    body = data.get("data", data) if isinstance(data, dict) else None
    return isinstance(body, dict) and "dataSets" in body


def read_sdmx_json(data: Any) -> Table:
    with reading("SDMX-JSON"):
        body, series = data.get("data", data), []
        prepared = time_in((data.get("meta") or data.get("header") or {}).get("prepared"))
        for dataset in body["dataSets"]:
            if dataset.get("action") != "Delete":
                layout = (body.get("structures") or [body["structure"]])[dataset.get("structure", 0)]
                series += sdmx_series(_observations(dataset, layout), _structure(layout), prepared)
        return series, prepared


def _structure(layout: Mapping[str, Any]) -> Structure:
    dimensions = sorted(_all(layout["dimensions"]), key=lambda each: each.get("keyPosition", 0))
    codes = {
        _id(each): {_code(value): _name(value) for value in each.get("values", []) if value}
        for each in [*dimensions, *_all(layout.get("attributes", {}))]
    }
    name = _name(layout) if "name" in layout or "names" in layout else ""
    return Structure(name, {_id(each): _name(each) for each in dimensions}, codes)


def _observations(dataset: Mapping[str, Any], layout: Mapping[str, Any]) -> Iterator[Observation]:
    dimensions, attributes = layout["dimensions"], layout.get("attributes", {})
    fixed = [*dimensions.get("dataSet", []), *dimensions.get("dataset", [])]
    defaults = {_id(each): str(each["default"]) for each in _all(attributes) if "default" in each}
    whole = defaults | _picked(fixed, [0] * len(fixed))
    whole |= _picked(
        attributes.get("dataSet") or attributes.get("dataset", []), dataset.get("attributes", [])
    )
    groups = [
        (_keyed(_all(dimensions), key), _picked(attributes["dimensionGroup"], positions))
        for key, positions in dataset.get("dimensionGroupAttributes", {}).items()
    ]
    if len(layout.get("measures", {}).get("observation", [])) > 1:
        raise ValueError("each of its observations holds several measures")
    for series_key, series in (dataset.get("series") or {"": dataset}).items():
        shared = whole | _keyed(dimensions.get("series", []), series_key)
        if series is not dataset:
            shared |= _picked(attributes.get("series", []), series.get("attributes", []))
        for key, (value, *positions) in series.get("observations", {}).items():
            fields = shared | _keyed(dimensions["observation"], key)
            for members, theirs in groups:
                if members.items() <= fields.items():
                    fields |= theirs
            fields |= _picked(attributes.get("observation", []), positions)
            yield fields | {VALUE: "" if value is None else str(value)}


def _keyed(dimensions: Sequence[_Component], key: str) -> dict[str, str]:
    return _picked(dimensions, [int(each) if each.isdigit() else None for each in key.split(":")])


def _picked(components: Sequence[_Component], positions: Sequence[Any]) -> dict[str, str]:
    """In version 2.0, an attribute that lists no values is given as itself."""
    return {
        _id(each): _code(each["values"][position]) if each.get("values") else str(position)
        for each, position in zip(components, positions, strict=False)
        if position is not None and not isinstance(position, list)
    }


def _all(by_level: Mapping[str, Any]) -> list[_Component]:
    return [each for level in _LEVELS for each in by_level.get(level, [])]


def _id(component: _Component) -> str:
    return TIME if component.get("role") in (TIME, "time") else str(component["id"]).upper()


def _code(value: Mapping[str, Any] | None) -> str:
    return str(value.get("id") or value.get("value") or value.get("name") or "") if value else ""


def _name(named: Mapping[str, Any]) -> str:
    name = named.get("names") or named.get("name") or _code(named)
    return str(name.get("en") or next(iter(name.values())) if isinstance(name, dict) else name).strip()
