"""Dataflows of services that follow SDMX 2.1: Eurostat, the OECD, the IMF, the ECB and others."""

import re
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from evidence_sources.statistics.listed import Reading, daily_changes, names_in, refusals
from evidence_sources.statistics.sdmx_queries import EUROSTAT, QUERY, Query, query_of
from evidence_sources.statistics.sdmx_structures import dataflow_in
from teller.errors import InputError
from teller.evidence.sources import Changes, Context
from teller.statistics.replies.sdmx_ml import read_sdmx_ml
from teller.web.client import Response
from teller.web.errors import TooLargeError, WebError
from teller.web.service import Service

# The OECD allows 60 downloads an hour, and a day's queries are all sent in one refresh.
_MOST_QUERIES = 50
_COMPACT = {"Accept": "application/vnd.sdmx.structurespecificdata+xml;version=2.1"}
_QUEUE_WAITS = (2, 4, 8, 16, 30)
_NO_RESULTS = "The service has no such dataflow, or no figures for that key."
_TOO_LARGE = "It is more than one request can fetch: narrow the key, or set the option since."
_MALFORMED = "The service calls the query malformed: the key needs a part for each dimension, in order."
# HTTP's statuses, and SDMX's own codes for the same errors.
_REFUSALS = {
    **dict.fromkeys((404, 100), _NO_RESULTS),
    **dict.fromkeys((413, 206, 130, 510), _TOO_LARGE),
    **dict.fromkeys((400, 422, 140, 150), _MALFORMED),
}
_ERROR = re.compile(rb'<faultcode>(\d+)|<(?:\w+:)?(?:Error)?Message\s[^>]*?\bcode="(\d+)"')
_QUEUED = re.compile(rb"<(?:\w+:)?queued>.*?<(?:\w+:)?id>([\w-]+)<", re.DOTALL)
_STATUS = re.compile(rb"status>([A-Z_]+)<")


class Sdmx:
    def __init__(
        self, context: Context, queries: str, since: str | None = None, url: str | None = None
    ) -> None:
        names = names_in(
            queries, QUERY, "SERVICE/FLOW/KEY, such as ECB/EXR/M.USD.EUR.SP00.A, or a data address"
        )
        if len(names) > _MOST_QUERIES:
            raise InputError(f"A source may have {_MOST_QUERIES} queries: join codes with + in fewer keys.")
        self._context = context
        self._queries = {name: query_of(name, url, since) for name in names}
        self._services = {
            each.url: Service(context.web, each.url, per_second=1) for each in self._queries.values()
        }

    def changes(self, cursor: str | None) -> Iterator[Changes]:
        return daily_changes(self._context, list(self._queries), self._read, cursor)

    def _read(self, name: str, stamp: str | None) -> Reading:
        with refusals(_REFUSALS):
            try:
                return self._reading(self._queries[name], stamp)
            except TooLargeError as error:
                raise InputError(f"{error} Narrow the key, or set the option since.") from error

    def _reading(self, query: Query, stamp: str | None) -> Reading:
        service = self._services[query.url]
        # Eurostat's lists of codes are large, and it can send just the codes that are used.
        wanted = {
            "references": "descendants",
            "detail": "referencepartial" if query.service == EUROSTAT else None,
        }
        flow = service.download(query.structure_path, wanted, partial(dataflow_in, flow_id=query.flow))
        if flow.updated and str(flow.updated) == stamp:
            return Reading(None, stamp)
        body = service.get(query.data_path, {"startPeriod": query.since}, _body, _COMPACT)
        if queued := _QUEUED.search(body[:4096]):
            body = self._when_ready(query, queued[1].decode())
        series, released = read_sdmx_ml(body, flow.structure, self._context.now)
        linked = [replace(each, url=query.page(flow.owner)) for each in series]
        return Reading((linked, released or flow.updated), str(flow.updated) if flow.updated else None)

    def _when_ready(self, query: Query, ticket: str) -> bytes:
        """Eurostat queues a large request. Once prepared it is cached, so a later refresh gets it at once."""
        queue = Service(self._context.web, query.url.replace("sdmx/2.1", "1.0/async"), per_second=1)
        for seconds in _QUEUE_WAITS:
            time.sleep(seconds)
            statuses = _STATUS.findall(queue.get(f"status/{ticket}", {}, _body))
            if b"AVAILABLE" in statuses:
                return queue.get(f"data/{ticket}", {}, _body)
            if not {b"SUBMITTED", b"PROCESSING"} & set(statuses):
                break
        raise WebError(f"The service has not yet prepared {query.flow}, and will be asked again.", status=504)


def _body(response: Response) -> bytes:
    """An error, or word that the figures are cut short, may come under HTTP 200 at either end of a reply."""
    if response.status == 206:
        raise InputError(_TOO_LARGE)
    if not response.body.strip():
        raise InputError(_NO_RESULTS)
    if found := _ERROR.search(response.body[:4096] + response.body[-4096:]):
        code = int(found[1] or found[2])
        if code in _REFUSALS or code >= 500:
            raise WebError(f"The service answered with SDMX's error {code}.", status=code)
    if b"sdmx" not in response.body[:4096].lower() and b"Envelope" not in response.body[:4096]:
        raise WebError("The service answered with something that is not SDMX.")
    return response.body
