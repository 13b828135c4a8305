"""A service's reply that someone has saved as a file."""

import json
import re

from teller.documents.decoding import decode
from teller.errors import InputError
from teller.statistics.replies.figures import Table
from teller.statistics.replies.json_stat import datasets_in, read_json_stat
from teller.statistics.replies.ons import is_ons, read_ons
from teller.statistics.replies.sdmx_json import is_sdmx_json, read_sdmx_json
from teller.statistics.replies.sdmx_ml import read_sdmx_ml
from teller.statistics.replies.world_bank import is_world_bank, read_world_bank

SUFFIXES = (".json", ".jsonstat", ".json-stat", ".xml", ".sdmx")

_SDMX_ML = re.compile(rb"<[\w:]+\s[^<>]*sdmx\.org/resources/sdmxml/schemas/", re.IGNORECASE)
# A file is parsed only if it holds all the keys of one format.
_KEYS = (
    (b'"dimension"', b'"category"', b'"size"'),
    (b'"dataSets"',),
    (b'"per_page"', b'"indicator"'),
    (b'"sourceDataset"', b'"quarter"'),
    (b'"cdid"', b'"timeseries"'),
)
_READERS = (
    (is_ons, read_ons),
    (is_world_bank, read_world_bank),
    (is_sdmx_json, read_sdmx_json),
    (datasets_in, read_json_stat),
)


def series_in_file(data: bytes, suffix: str) -> Table | None:
    """None if it is in none of the services' formats. Raises InputError if it is in one, but unreadable."""
    table = _table(data) if suffix.lower() in SUFFIXES else None
    if table and not table[0]:
        raise InputError("It is a table of statistics, but holds no figures.")
    return table


def _table(data: bytes) -> Table | None:
    narrow = data.replace(b"\0", b"")  # so that UTF-16 shows its keys too
    if _SDMX_ML.search(narrow[:4096]):
        return read_sdmx_ml(data)
    if not any(all(key in narrow for key in keys) for keys in _KEYS):
        return None
    try:
        parsed = json.loads(decode(data))
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"It is a table of statistics whose JSON is cut short or damaged: {error}."
        ) from error
    return next((read(parsed) for is_one, read in _READERS if is_one(parsed)), None)
