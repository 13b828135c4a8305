"""Where an SDMX service is, and which of its data a source asks for."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from teller.errors import InputError

QUERY = r"(https?://\S+?(?=/data/)/data|\w+)/([\w@.,$-]+)(?:/([\w@.+$-]*))?(?:/(?:all)?)?(?:\?(\S*))?"
EUROSTAT = "ESTAT"
# Names that people use, where sdmx1 has another. Its own IMF is a registry that holds little data.
_IDS = {"EUROSTAT": EUROSTAT, "IMF": "IMF_DATA"}
_PAGES = {
    EUROSTAT: "https://ec.europa.eu/eurostat/databrowser/view/{flow}/default/table",
    "ECB": "https://data.ecb.europa.eu/data/datasets/{flow}",
    "IMF_DATA": "https://data.imf.org/en/datasets/{owner}:{flow}",
    "OECD": "https://data-explorer.oecd.org/vis?df[ds]=dsDisseminateFinalDMZ&df[id]={flow}&df[ag]={owner}",
}


@dataclass(frozen=True)
class Query:
    service: str
    """Its id in sdmx1's list, or empty."""
    url: str
    reference: str
    """The dataflow, as FLOW or OWNER,FLOW or OWNER,FLOW,VERSION."""
    key: str
    since: str | None

    @property
    def flow(self) -> str:
        return self.reference.split(",")[1] if "," in self.reference else self.reference

    @property
    def structure_path(self) -> str:
        owner, _, version = f"{self.reference},".split(",")[:3] if "," in self.reference else ("", "", "")
        default = EUROSTAT if self.service == EUROSTAT else "all"
        return f"dataflow/{owner or default}/{self.flow}/{version or 'latest'}"

    @property
    def data_path(self) -> str:
        return f"data/{self.reference}/{self.key}".rstrip("/")

    def page(self, owner: str) -> str:
        """For a person to open. Of a service whose pages are not known, it is the data's own address."""
        if self.service in _PAGES:
            return _PAGES[self.service].format(flow=self.flow, owner=owner)
        address = urlsplit(self.url)
        return f"{address.scheme}://{address.netloc.rpartition('@')[2]}{address.path}/{self.data_path}"


def query_of(text: str, url: str | None, since: str | None) -> Query:
    """Of SERVICE/FLOW/KEY, or of a data address as the agencies' query builders give it."""
    from sdmx.source import sources

    found = re.fullmatch(QUERY, text)
    assert found
    where, reference, key, options = found.groups("")
    known = {id_: each.url for id_, each in sources.items()}
    if where.endswith("/data"):
        address = where.removesuffix("/data")
        service = next((id_ for id_, each in known.items() if each == address), "")
    else:
        service = _IDS.get(where.upper(), where.upper())
        if not (address := url or known.get(service, "")):
            names = ", ".join(sorted(known))
            raise InputError(
                f"There is no SDMX service {where}: give its address as the option url, or use {names}."
            )
    since = since or dict(parse_qsl(options)).get("startPeriod")
    return Query(service, (url or address).rstrip("/"), reference, key, since)
