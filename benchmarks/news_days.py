"""Captured days of real news, as the feeds that they came from stood at any time."""

import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from xml.sax.saxutils import escape


@dataclass(frozen=True)
class Listed:
    """One wording of an item. A link's later rows are its edits."""

    outlet: str
    title: str
    teaser: str
    link: str
    published: str
    first_seen: datetime


def read_news_days(data: Path) -> list[Listed]:
    """Oldest first."""
    rows = [
        json.loads(line)
        for file in sorted((data / "news_days").glob("*.jsonl"))
        for line in file.read_bytes().splitlines()
    ]
    listed = [
        Listed(
            row["source"],
            row["title"],
            row["description"],
            row["link"],
            row["pubDate"],
            datetime.fromisoformat(row["first_seen"]),
        )
        for row in rows
    ]
    return sorted(listed, key=lambda each: each.first_seen)


def feed_of(outlet: str, listed: list[Listed]) -> str:
    """RSS with the latest wording of each of the outlet's links."""
    latest = {each.link: each for each in listed if each.outlet == outlet}
    items = "".join(
        f"<item><title>{escape(each.title)}</title><link>{escape(each.link)}</link>"
        f"<description>{escape(each.teaser)}</description><pubDate>{each.published}</pubDate></item>"
        for each in latest.values()
    )
    channel = f"<title>{outlet}</title><link>https://{outlet}/</link><language>en</language>"
    return (
        f'<?xml version="1.0" encoding="utf-8"?><rss version="2.0"><channel>{channel}{items}</channel></rss>'
    )
