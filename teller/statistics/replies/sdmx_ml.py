"""SDMX-ML data messages, generic and structure-specific.

sdmx1's reader is not used for data: it takes about a millisecond a figure, and drops a dataset's attributes.
"""

from collections.abc import Iterator
from datetime import datetime

from lxml import etree

from teller.statistics.replies.codes import time_in
from teller.statistics.replies.figures import Table, reading
from teller.statistics.replies.sdmx import TIME, VALUE, Observation, Structure, sdmx_series

_XML_TYPE = "{http://www.w3.org/2001/XMLSchema-instance}type"
_Groups = dict[tuple[str, ...], dict[tuple[str | None, ...], dict[str, str]]]
"""The attributes of groups of series: by the dimensions that pick a group, and then by their codes."""


def read_sdmx_ml(data: bytes, structure: Structure | None = None, now: datetime | None = None) -> Table:
    """Without `now`, a message that states no release is dated by when it was prepared."""
    with reading("SDMX-ML"):
        try:
            root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
        except etree.XMLSyntaxError as error:
            raise ValueError(f"it is cut short or damaged at line {error.lineno}") from error
        if etree.QName(root).localname == "Structure":
            raise ValueError("it describes a dataflow's structure, and holds no figures")
        datasets = [each for each in root.iterfind("{*}DataSet") if _fields(each).get("ACTION") != "Delete"]
        stated = next((time_in(each.get("PUBLICATION_DATE")) for each in datasets), None)
        prepared = time_in(root.findtext("{*}Header/{*}Prepared"))
        header = root.find("{*}Header/{*}Structure")
        across = TIME if header is None else header.get("dimensionAtObservation", TIME).upper()
        observations = (one for each in datasets for one in _observations(each, across))
        series = sdmx_series(observations, structure or Structure(), stated or now or prepared)
        return series, stated or (None if now else prepared)


def _observations(dataset: etree._Element, across: str) -> Iterator[Observation]:
    whole, series = _fields(dataset), dataset.findall("{*}Series")
    groups = _groups(dataset, series)
    for each in series or [dataset]:
        own = _fields(each)
        shared = whole | _of_groups(own, groups) | own
        for observation in each.iterfind("{*}Obs"):
            fields = _fields(observation, across)
            yield shared | fields if series else whole | _of_groups(fields, groups) | fields


def _groups(dataset: etree._Element, series: list[etree._Element]) -> _Groups:
    """A group's dimensions are the fields that it has in common with every series."""
    listed, members = dataset.findall("{*}Group"), series or dataset.findall("{*}Obs")
    known = set.intersection(*(set(_fields(each)) for each in members)) if listed and members else set()
    groups: _Groups = {}
    for fields in map(_fields, listed):
        ids = tuple(sorted(known & fields.keys()))
        groups.setdefault(ids, {}).setdefault(tuple(map(fields.get, ids)), {}).update(fields)
    return groups


def _of_groups(key: Observation, groups: _Groups) -> dict[str, str]:
    found = (by_codes.get(tuple(map(key.get, ids)), {}) for ids, by_codes in groups.items())
    return {id_: value for fields in found for id_, value in fields.items()}


def _fields(element: etree._Element, across: str = TIME) -> dict[str, str]:
    """The structure-specific form has them as attributes, and the generic form as children."""
    fields = {name.rpartition("}")[2].upper(): value for name, value in element.items() if name != _XML_TYPE}
    for child in element.iterchildren("{*}SeriesKey", "{*}GroupKey", "{*}ObsKey", "{*}Attributes"):
        fields |= {each.attrib["id"].upper(): each.attrib["value"] for each in child.iterfind("{*}Value")}
    for child in element.iterchildren("{*}ObsDimension", "{*}ObsValue"):
        fields[VALUE if child.tag.endswith("Value") else across] = child.get("value", "")
    return fields
