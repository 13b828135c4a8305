"""The time series of the UK's Office for National Statistics."""

import re
from collections.abc import Iterator

from evidence_sources.statistics.listed import Reading, daily_changes, names_in, refusals
from teller.errors import InputError
from teller.evidence.sources import Changes, Context
from teller.statistics.replies.ons import is_ons, next_release, read_ons
from teller.web.service import Service, json_object

_API = "https://api.beta.ons.gov.uk/v1"
_PAGE = r"(?:https?://[^/\s]+)?((?:/\w+)+/timeseries/\w{4,8}(?:/\w+)?)/?"
_CODE = r"\w{4,8}(?:/\w+)?"
_UNKNOWN = "The ONS has no such time series."


class Ons:
    def __init__(self, context: Context, series: str, url: str = _API) -> None:
        self._context = context
        self._names = names_in(
            series, f"{_CODE}|{_PAGE}", "a series' id or address, such as D7G7 or D7G7/MM23"
        )
        # The ONS allows 200 requests a minute, and blocks an address for a minute after more.
        self._service = Service(context.web, url, per_second=2)

    def changes(self, cursor: str | None) -> Iterator[Changes]:
        return daily_changes(self._context, self._names, self._read, cursor)

    def _read(self, name: str, stamp: str | None) -> Reading:
        page = re.fullmatch(_PAGE, name.lower())
        with refusals({404: _UNKNOWN}):
            data = self._service.get("data", {"uri": page[1] if page else self._find(name)}, json_object)
        if not is_ons(data):
            raise InputError(_UNKNOWN)
        return Reading(read_ons(data), due=next_release(data))

    def _find(self, name: str) -> str:
        """A series may be in several datasets. Unless one is named, it is taken from the latest released."""
        cdid, _, dataset = name.upper().partition("/")
        query = {"content_type": "timeseries", "cdids": cdid, "limit": 100}
        found = [
            each
            for each in self._service.get("search", query, json_object).get("items") or []
            if each.get("cdid", "").upper() == cdid and dataset in ("", each.get("dataset_id", "").upper())
        ]
        if not found:
            raise InputError(_UNKNOWN)
        return str(max(found, key=lambda each: each.get("release_date") or "")["uri"])
