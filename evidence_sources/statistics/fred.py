"""FRED, of the Federal Reserve Bank of St. Louis, with earlier vintages from its archive. It needs a key."""

import os
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import Annotated, Any

from pydantic import Field

from evidence_sources.statistics.listed import Reading, daily_changes, names_in
from teller.errors import InputError
from teller.evidence.sources import Changes, Context
from teller.statistics.replies.fred import read_fred
from teller.web.errors import WebError
from teller.web.service import Service, json_object

_API = "https://api.stlouisfed.org/fred"
_KEY = "FRED_API_KEY"
# FRED allows 100,000, which would pass the usual web.max_megabytes.
_ROWS_A_PAGE = 50_000
# FRED gives at most 2,000 vintages at once, and a daily series may have one for every day.
_Years = Annotated[int, Field(ge=0, le=5)]
_STILL_STANDS = "9999-12-31"


class Fred:
    def __init__(self, context: Context, series: str, vintage_years: _Years = 3, url: str = _API) -> None:
        self._key = os.environ.get(_KEY, "").strip()
        if not self._key:
            raise InputError(f"FRED needs a key, which is free: put it in the variable {_KEY}.")
        self._context, self._years = context, vintage_years
        self._names = names_in(series.upper(), r"\w+", "a series' id, such as UNRATE")
        self._service = Service(context.web, url, per_second=1.9)  # the limit is 120 a minute

    def changes(self, cursor: str | None) -> Iterator[Changes]:
        return daily_changes(self._context, self._names, self._read, cursor)

    def _read(self, name: str, stamp: str | None) -> Reading:
        """Asking whether it has changed is one small request, so that is done at every refresh."""
        today = self._context.now.date()
        if not (described := self._ask("series", series_id=name).get("seriess")):
            # FRED answers 400 both to a wrong key and to a wrong series.
            if not self._ask("category", category_id=0):
                raise InputError(f"FRED refused the key in {_KEY}.")
            raise InputError("FRED has no such series.")
        about = described[-1]
        if stamp and about.get("last_updated") == stamp:
            return Reading(None, stamp, today)
        window = self._window(name, about) if self._years else {}
        table = read_fred(about, self._observations(name, window), has_vintages=bool(window))
        return Reading(table, about.get("last_updated"), today)

    def _window(self, name: str, about: Mapping[str, Any]) -> dict[str, str]:
        """The vintages to ask for: none in another unit, and none if the archive lacks the series."""
        start = self._context.now.date() - timedelta(days=365 * self._years)
        window = {"realtime_start": str(start), "realtime_end": _STILL_STANDS}
        earlier = self._ask("series", series_id=name, **window).get("seriess", [])
        for each in earlier:
            if any(each.get(field) != about.get(field) for field in ("units", "frequency_short")):
                start = max(start, date.fromisoformat(each["realtime_end"]) + timedelta(days=1))
        return window | {"realtime_start": str(start)} if earlier else {}

    def _observations(self, name: str, window: Mapping[str, str]) -> list[Any]:
        rows: list[Any] = []
        while True:
            page = self._ask(
                "series/observations", series_id=name, limit=_ROWS_A_PAGE, offset=len(rows), **window
            )
            rows += page.get("observations", [])
            if len(rows) == page.get("count"):
                return rows
            if not page.get("observations") or len(rows) > page.get("count", 0):
                raise WebError(f"FRED's pages of {name} were refused, cut short, or changed meanwhile.")

    def _ask(self, path: str, **query: object) -> dict[str, Any]:
        """Empty if FRED calls the request bad."""
        try:
            return self._service.get(path, query | {"api_key": self._key, "file_type": "json"}, json_object)
        except WebError as error:
            if error.status in (400, 404):
                return {}
            raise
