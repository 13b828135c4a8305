"""Which addresses the desk trusts when an article cites them."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from teller.text.page_kinds import is_by_the_public

STARTER_HOSTS = """
    gov gov.uk nhs.uk police.uk judiciary.uk gov.scot gov.wales gov.ie gov.au govt.nz gc.ca canada.ca
    europa.eu un.org who.int wmo.int esa.int unhcr.org unicef.org fao.org ilo.org iaea.org ipcc.ch
    imf.org worldbank.org oecd.org iea.org bankofengland.co.uk
    nature.com/articles science.org/doi pnas.org/doi nejm.org/doi cell.com thelancet.com
    bmj.com jamanetwork.com/journals journals.plos.org elifesciences.org/articles
    cochranelibrary.com/cdsr academic.oup.com link.springer.com/article onlinelibrary.wiley.com/doi
    sciencedirect.com/science/article eurekalert.org/news-releases
""".split()  # noqa: SIM905
# Politicians' own pages, and what the public has sent in, are claims and not a record.
STARTER_EXCEPTIONS = """
    whitehouse.gov house.gov senate.gov congress.gov regulations.gov gov.uk/government/speeches blogs.bmj.com
""".split()  # noqa: SIM905

_RESOLVERS = frozenset({"doi.org", "dx.doi.org", "www.doi.org"})
_ENTRY = re.compile(r"(?:https?://)?(?:\*?\.)?((?:[^\W_][\w-]*+\.)*[^\W_][\w-]*+)\.?(/[^\s?#*]*)?")


def host_entry(written: str) -> str:
    """An entry of a list of hosts in its one spelling, such as "nature.com/articles"."""
    found = _ENTRY.fullmatch(written.strip().lower())
    if not (found and found[1].isascii()):
        raise ValueError('give a host in ASCII, with or without a folder, such as "nature.com/articles"')
    return found[1].removeprefix("www.") + (found[2] or "").rstrip("/")


@dataclass(frozen=True)
class TrustedHosts:
    """An entry covers its subdomains. Of the entries that cover an address, the longest decides."""

    hosts: Sequence[str]
    exceptions: Sequence[str] = ()

    def trusts(self, link: str) -> bool:
        """Whether the page at this address may be evidence."""
        entry = _longest(self.hosts, link)
        if len(entry) <= len(_longest(self.exceptions, link)) or _host(link) in _RESOLVERS:
            return False
        # A forum is trusted only by an entry that names it.
        return not is_by_the_public(link) or is_by_the_public(f"https://{entry}")

    def may_follow(self, link: str) -> bool:
        """A DOI is followed to see where it leads."""
        return self.trusts(link) or (bool(self.hosts) and _host(link) in _RESOLVERS)

    def may_pass_through(self, link: str) -> bool:
        """A journal's redirects go by way of its other hosts and folders, to set a cookie."""
        whole_hosts = [each.partition("/")[0] for each in self.hosts]
        return self.may_follow(link) or bool(_longest(whole_hosts, link))


def _longest(entries: Sequence[str], link: str) -> str:
    host = _host(link)
    path = posixpath.normpath(f"/{unquote(urlsplit(link).path).lstrip('/')}").lower()
    # The last numbers of an IP address are no domain.
    is_name = not host.rpartition(".")[2].isdigit()
    covering = [
        entry
        for entry, (name, _, folder) in ((each, each.partition("/")) for each in entries)
        if (host == name or (is_name and host.endswith(f".{name}")))
        and (not folder or f"{path}/".startswith(f"/{folder}/"))
    ]
    return max(covering, key=len, default="")


def _host(link: str) -> str:
    return (urlsplit(link).hostname or "").rstrip(".")
