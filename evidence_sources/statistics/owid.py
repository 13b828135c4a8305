"""The data behind Our World in Data's charts."""

from collections.abc import Iterator
from urllib.parse import parse_qsl, urlsplit

from evidence_sources.statistics.listed import Reading, daily_changes, names_in, refusals
from teller.evidence.sources import Changes, Context
from teller.statistics.replies.owid import read_owid
from teller.web.service import Service, json_object

_GRAPHER = "https://ourworldindata.org/grapher"
_CHART = r"(?:https?://[^/\s]+/grapher/)?[\w-]+(?:\?[\w=&~%+.-]*)?"
_WHOLE = {"v": 1, "csvType": "full", "useColumnShortNames": "true"}
_REFUSALS = {
    404: "Our World in Data has no such chart.",
    403: "Our World in Data refused the download, as it does where a chart's data may not be redistributed.",
}


class OurWorldInData:
    def __init__(self, context: Context, charts: str, url: str = _GRAPHER) -> None:
        self._context = context
        self._names = names_in(charts, _CHART, "a chart's name or address, such as life-expectancy")
        self._service = Service(context.web, url, per_second=2)

    def changes(self, cursor: str | None) -> Iterator[Changes]:
        return daily_changes(self._context, self._names, self._read, cursor)

    def _read(self, chart: str, stamp: str | None) -> Reading:
        """An address's query is passed on, since in some charts it chooses the measure."""
        address = urlsplit(chart)
        slug = address.path.rpartition("/")[2]
        query = dict(parse_qsl(address.query)) | _WHOLE
        with refusals(_REFUSALS):
            about = self._service.get(f"{slug}.metadata.json", query, json_object)
            rows = self._service.get(f"{slug}.csv", query, lambda response: response.body)
        return Reading(read_owid(rows, about, f"{_GRAPHER}/{slug}?{address.query}".rstrip("?")))
