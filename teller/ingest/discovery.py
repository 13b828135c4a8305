"""From a site's page to its feed."""

import re
from urllib.parse import urljoin

from teller.ingest.links import canonical_link
from teller.ingest.pages import parse_html

_FEED_TYPES = re.compile(r"application/((rss|atom|rdf)\+xml|feed\+json)|(text|application)/xml")
_FEED_PATH = re.compile(r"(\.(rss|atom|rdf|xml|json)(\.gz)?|[/=](feeds?|rss2?|atom)/?)(\?.*)?$", re.I)
_USUAL_PATHS = ("/feed", "/rss", "/rss.xml", "/feed.xml", "/atom.xml", "/index.xml", "/news-sitemap.xml")
_MAX_LINKED = 4


def feed_candidates(html: bytes, url: str, charset: str | None = None) -> list[str]:
    """Best first: the feeds that the page announces, those that it links to, then the usual places."""
    tree = parse_html(html, charset)
    base = canonical_link(next(iter(tree.xpath("//base/@href")), None), url) or url
    announced = [
        link
        for link in tree.iter("link")
        if {"alternate", "feed"} & set(link.get("rel", "").lower().split())
        and _FEED_TYPES.match(link.get("type", "").strip().lower())
    ]
    announced.sort(key=lambda link: "comment" in f"{link.get('title')} {link.get('href')}".lower())
    linked = [anchor for anchor in tree.iter("a") if looks_like_feed(anchor.get("href", ""))]
    addresses = filter(None, (canonical_link(link.get("href"), base) for link in announced + linked))
    usual = [urljoin(url, path) for path in _USUAL_PATHS]
    return list(dict.fromkeys([*list(addresses)[:_MAX_LINKED], *usual]))


def looks_like_feed(address: str) -> bool:
    return bool(_FEED_PATH.search(address))
