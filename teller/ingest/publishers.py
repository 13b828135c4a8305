"""One readable name for each outlet, whichever of its feeds or an aggregator's carried the article."""

import re
import unicodedata
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from courlan import extract_domain

from teller.ingest.records import Entry, FeedFile
from teller.text.outlet_names import SECTION_WORDS, UNINITIALLED_WORDS, is_part_of_name, without_article

# Outlets with several domains, or whose feeds' titles do not name them.
_KNOWN = {
    site: name
    for name, sites in {
        "ABC News": "abcnews.go.com abcnews.com", "ABC News (Australia)": "abc.net.au",
        "Al Jazeera": "aljazeera.com", "Associated Press": "apnews.com ap.org",
        "BBC News": "bbc.com bbc.co.uk bbci.co.uk", "CBC News": "cbc.ca", "CBS News": "cbsnews.com",
        "CNBC": "cnbc.com", "CNN": "cnn.com", "Daily Mail": "dailymail.co.uk dailymail.com",
        "Daily Mirror": "mirror.co.uk", "DW": "dw.com dw.de", "Financial Times": "ft.com",
        "Fox News": "foxnews.com", "France 24": "france24.com", "Los Angeles Times": "latimes.com",
        "NBC News": "nbcnews.com", "NPR": "npr.org", "Politico": "politico.com politico.eu",
        "Reuters": "reuters.com", "Sky News": "sky.com skynews.com",
        "The Guardian": "theguardian.com guardian.co.uk", "The New York Times": "nytimes.com nyti.ms",
        "The Wall Street Journal": "wsj.com dj.com", "The Washington Post": "washingtonpost.com wapo.st",
    }.items()
    for site in sites.split()
}  # fmt: skip
_KNOWN_BY_LETTERS = {
    letters: site
    for site in _KNOWN
    for letters in (site.replace(".", ""), site.partition(".")[0])
    if len(letters) > 4
}
# Each subdomain of these is an outlet of its own.
_PLATFORM = re.compile(
    r"(blogspot|wordpress|substack|medium|tumblr|typepad|beehiiv|indiatimes|go|co|com|net|org|example)\.[a-z.]+"
    r"|(github|ghost)\.io|.*\.(example|test|invalid)"
)
_RELAY = re.compile(
    r"(feedproxy|news)\.google\.com|(.*\.)?(feedburner|feedsportal|feedblitz|pheedo)\.com|t\.co|bit\.ly"
)
_SEPARATOR = re.compile(r"\s+[-–—|:>»·/•]+\s+|:\s+")


@dataclass(frozen=True)
class Outlet:
    site: str | None
    """Its domain, or None when it has none of its own."""
    name: str | None
    """None when nothing but the domain is known."""


def outlet_of(entry: Entry, document: FeedFile, feed_url: str) -> Outlet:
    own_site = site_of(document.site_link) or site_of(feed_url)
    site, source_site = site_of(entry.link) or own_site, site_of(entry.source_link)
    if entry.source_name and source_site and source_site != site:
        return Outlet(source_site, _KNOWN.get(source_site, entry.source_name))
    if entry.source_name and not source_site and _RELAY.fullmatch(_host(entry.link)):
        # An aggregator calls one outlet "AP News" on one day and "apnews.com" on the next.
        known = _KNOWN_BY_LETTERS.get(_letters(entry.source_name))
        return Outlet(known, _KNOWN[known]) if known else Outlet(None, entry.source_name)
    if site is None:
        return Outlet(None, document.title)
    if entry.source_name and site != own_site:
        return Outlet(site, name_of(site, entry.source_name, is_own_title=True))
    return Outlet(site, name_of(site, document.title, is_own_title=own_site in (site, None)))


def site_of(link: str | None) -> str | None:
    """The outlet's domain. An IP address, a bare host name or a link shortener is no outlet."""
    host = _host(link)
    if "." not in host or _RELAY.fullmatch(host) or _is_address(host):
        return None
    domain = extract_domain(f"https://{host}/") or ".".join(host.split(".")[-2:])
    if _PLATFORM.fullmatch(domain) and host.endswith(f".{domain}"):
        label = host.removesuffix(f".{domain}").rpartition(".")[2]
        return domain if label in ("www", "feeds", "rss") else f"{label}.{domain}"
    return domain


def name_of(site: str, title: str | None, *, is_own_title: bool) -> str | None:
    """The part of a title, such as "World – The Indian Express", that names the outlet at `site`."""
    if site in _KNOWN:
        return _KNOWN[site]
    label = without_article(_letters(site.partition(".")[0]))
    parts = [part.removeprefix("www.") for part in _SEPARATOR.split(title or "")]
    for part in parts:
        words = part.split()
        for end in range(1, len(words) + 1):
            if label and _spells(words[:end], label, site):
                return _with_rest_of_name(words, end)
    names = [part for part in parts if not set(part.lower().split()) <= SECTION_WORDS]
    if (
        is_own_title
        and len(names) == 1
        and 2 <= len(names[0].split()) <= 5
        and not re.search(r"\d{4}", names[0])
    ):
        return names[0]
    return next((name for name in names if is_own_title and len(label) > 3 and label in _letters(name)), None)


def _spells(words: list[str], label: str, site: str) -> bool:
    letters = without_article(_letters("".join(words)))
    initials = "".join(_letters(word)[:1] for word in words if word.lower() not in UNINITIALLED_WORDS)
    return letters in (label, _letters(site)) or (len(label) > 2 and initials == label)


def _with_rest_of_name(words: list[str], matched: int) -> str:
    """The domain may spell only the start of the outlet's name, so the words that continue it are added."""
    end = matched
    for word in words[matched:]:
        if not is_part_of_name(word, end):
            break
        end += 1
    return " ".join(words[:end])


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).lower()


def _host(link: str | None) -> str:
    return urlsplit(link or "").hostname or ""


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
