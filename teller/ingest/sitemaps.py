"""Sitemaps, with Google's news extension, and indexes of them."""

from datetime import datetime

from lxml import etree

from teller.documents.plain import plain_line
from teller.ingest.entries import make_entry
from teller.ingest.links import canonical_link
from teller.ingest.markup import Xml, named, parse_tree, text_at
from teller.ingest.records import Entry, FeedFile

_SITEMAPS_PER_INDEX = 3


def read_sitemap(xml: Xml, url: str | None, now: datetime) -> FeedFile:
    root = parse_tree(xml)
    pages = list(named(root, "url"))
    if listed := list(named(root, "sitemap")):
        return FeedFile("sitemap index", tuple(_entry(sitemap, url, now) for sitemap in listed))
    entries = tuple(_entry(page, url, now) for page in pages)
    if not pages:
        return FeedFile("sitemap", ())
    return FeedFile(
        kind="sitemap",
        entries=entries,
        title=plain_line(text_at(pages[0], "news", "publication", "name")) or None,
        site_link=canonical_link("/", entries[0].link),
        language=text_at(pages[0], "news", "publication", "language") or None,
    )


def freshest_sitemaps(index: FeedFile) -> list[str]:
    """The few worth polling: news sitemaps if there are any, the latest changed first."""
    listed = [(entry.published_at, entry.link) for entry in index.entries if entry.link]
    listed = [each for each in listed if "news" in each[1].split("/", 3)[3].lower()] or listed
    listed.sort(key=lambda each: -each[0].timestamp() if each[0] else 0)
    return [link for _, link in listed[:_SITEMAPS_PER_INDEX]]


def _entry(page: etree._Element, url: str | None, now: datetime) -> Entry:
    labels = f"{text_at(page, 'news', 'genres')},{text_at(page, 'news', 'keywords')}"
    return make_entry(
        now,
        title=text_at(page, "news", "title"),
        link=canonical_link(plain_line(text_at(page, "loc")), url),
        dates=[text_at(page, "news", "publication_date"), text_at(page, "lastmod")],
        categories=labels.split(","),
    )
