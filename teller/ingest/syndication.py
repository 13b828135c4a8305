"""RSS, RDF and Atom, through feedparser."""

import io
import re
from datetime import datetime
from typing import Any

import feedparser

from teller.documents.plain import plain_line
from teller.ingest.entries import make_entry
from teller.ingest.links import canonical_link
from teller.ingest.markup import Xml
from teller.ingest.publishers import site_of
from teller.ingest.records import Entry, FeedFile, UnreadableError

_MAX_LABELS = 1_000
_LABEL = re.compile(r"<(?:\w{1,20}:)?(?:category|subject|keywords|tags)\b[^<>]*+>([^<]*+)", re.I)
_MEDIA_PREFIX = re.compile(r"""xmlns:([\w.-]{1,30})\s*=\s*["']https?://(?:video\.)?search\.yahoo\.com/mrss""")


def read_syndication(xml: Xml, url: str | None, now: datetime) -> FeedFile:
    _refuse_many_labels(xml)
    try:
        # Given anything but a stream, feedparser would open it as a path or an address.
        parsed = feedparser.parse(
            io.BytesIO(_without_captions(xml.text).encode()), sanitize_html=False, resolve_relative_uris=False
        )
    except (ValueError, LookupError, AttributeError, TypeError, AssertionError) as error:
        raise UnreadableError("Its XML is damaged beyond repair.") from error
    channel = dict(parsed.feed)
    own_link = canonical_link(_link(channel, "self"))
    site_link = canonical_link(_link(channel, "alternate"), url or own_link)
    base = url or own_link or site_link
    return FeedFile(
        kind="feed",
        entries=tuple(_entry(dict(item), base, site_link, now) for item in parsed.entries),
        title=plain_line(channel.get("title", "")) or None,
        site_link=site_link,
        language=channel.get("language"),
    )


def _without_captions(xml: str) -> str:
    """feedparser would take a picture's title or description for the entry's own."""
    prefixes = "|".join(map(re.escape, {"media", *_MEDIA_PREFIX.findall(xml)[:10]}))
    # A video on YouTube has no other text than its description.
    names = "title" if "<yt:videoId>" in xml else "title|description|text|caption"
    caption = rf"<((?:{prefixes}):(?:{names})|image:(?:caption|title))(?:\s[^<>]*+)?(?<!/)>.*?(?:</\1>|\Z)"
    return re.sub(
        caption, lambda found: "" if found[0].endswith(f"</{found[1]}>") else found[0], xml, flags=re.DOTALL
    )


def _refuse_many_labels(xml: Xml) -> None:
    """feedparser compares each of an entry's labels with all the others."""
    for entry in re.split("</(?:item|entry)>", xml.text):
        if sum(1 + label.count(",") for label in _LABEL.findall(entry)) > _MAX_LABELS:
            raise UnreadableError(f"An entry has more than the limit of {_MAX_LABELS:,} categories.")


def _entry(item: dict[str, Any], base: str | None, site_link: str | None, now: datetime) -> Entry:
    guid = item.get("id") or ""
    source = item.get("source") or {}
    contents = [content.get("value", "") for content in item.get("content", [])]
    return make_entry(
        now,
        title=item.get("title", ""),
        link=canonical_link(item.get("feedburner_origlink") or item.get("pheedo_origlink"))
        or _own_link(item, base, site_link)
        or canonical_link(guid),
        guid=guid,
        dates=[item.get("published"), item.get("created"), item.get("updated")],
        summary=item.get("summary", ""),
        content=max(contents, key=len, default=""),
        categories=[tag.get("label") or tag.get("term") or "" for tag in item.get("tags", [])],
        source_name=source.get("title") or item.get("news_source") or "",
        source_link=canonical_link(source.get("href") or source.get("link")),
    )


def _own_link(item: dict[str, Any], base: str | None, site_link: str | None) -> str | None:
    """A link blog points at what it comments on, and gives its own post as related."""
    link, related = (canonical_link(_link(item, relation), base) for relation in ("alternate", "related"))
    if related and site_of(related) == site_of(site_link) != site_of(link):
        return related
    return link


def _link(element: dict[str, Any], relation: str) -> str | None:
    """feedparser's own `link` will not do: it takes any GUID for one."""
    links = [link for link in element.get("links", []) if link.get("rel") == relation and link.get("href")]
    links.sort(key=lambda link: "html" not in link.get("type", "html"))
    return links[0]["href"] if links else None
