"""The World Bank's Indicators API."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from pydantic import PositiveInt

from evidence_sources.statistics.listed import Reading, daily_changes, names_in
from teller.errors import InputError
from teller.evidence.sources import Changes, Context
from teller.statistics.replies.world_bank import is_world_bank, read_world_bank
from teller.web.client import Response
from teller.web.errors import WebError
from teller.web.service import Service

_API = "https://api.worldbank.org/v2"
_ROWS_A_PAGE = 10_000
# "Service currently unavailable" and "Unexpected error". Every other error is a fault in the request.
_OUTAGES = ("105", "199")


class WorldBank:
    def __init__(
        self,
        context: Context,
        indicators: str,
        countries: str = "all",
        database: PositiveInt | None = None,
        url: str = _API,
    ) -> None:
        self._context, self._database = context, database
        self._names = names_in(indicators.upper(), r"\w[\w.-]*", "an indicator's code, such as SP.POP.TOTL")
        self._countries = ";".join(names_in(countries, r"\w{2,3}", "a country's code, such as KEN"))
        self._service = Service(context.web, url, per_second=2)

    def changes(self, cursor: str | None) -> Iterator[Changes]:
        return daily_changes(self._context, self._names, self._read, cursor)

    def _read(self, indicator: str, stamp: str | None) -> Reading:
        if stamp and self._page(indicator, 1, size=1)[0].get("lastupdated") == stamp:
            return Reading(None, stamp)
        header, rows = self._page(indicator, 1)
        for number in range(2, int(header["pages"]) + 1):
            later, more = self._page(indicator, number)
            if not more or later.get("lastupdated") != header.get("lastupdated"):
                break
            rows += more
        if len(rows) != int(header.get("total", len(rows))):
            raise WebError(f"The World Bank's pages of {indicator} were cut short, or changed meanwhile.")
        return Reading(read_world_bank([header, rows]), header.get("lastupdated"))

    def _page(
        self, indicator: str, number: int, size: int = _ROWS_A_PAGE
    ) -> tuple[dict[str, Any], list[Any]]:
        query = {"format": "json", "source": self._database, "per_page": size, "page": number}
        header, rows = self._service.get(f"country/{self._countries}/indicator/{indicator}", query, _reply)
        return header, rows or []


def _reply(response: Response) -> Any:
    """Errors come under HTTP 200, and some as XML whatever format was asked for."""
    try:
        data = json.loads(response.body)
        if is_world_bank(data):
            return data
        code, said = data[0]["message"][0]["id"], data[0]["message"][0]["value"]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        found = re.search(r'<wb:message id="(\d+)"[^>]*>([^<]*)', response.body.decode(errors="replace"))
        if not found:
            host = urlsplit(response.url).hostname
            raise WebError(f"{host} answered with something that is not its JSON.") from error
        code, said = found.groups()
    answer = f"The World Bank answered “{str(said)[:200].rstrip('.')}”."
    if code in _OUTAGES:
        raise WebError(answer, status=503)
    raise InputError(f"{answer} Check the codes of the indicator and countries, and the database's number.")
