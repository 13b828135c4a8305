"""One entry from its raw fields, the same for every feed format."""

from collections.abc import Iterable
from datetime import datetime

from teller.documents.plain import plain_body, plain_line
from teller.errors import cause_of
from teller.ingest.body_links import links_in_markup
from teller.ingest.records import Entry, FailedEntry
from teller.text.boilerplate import without_trailers
from teller.text.dates import parse_date

_WHOLE_CHARACTERS = 800
_MAX_CATEGORIES = 50
_LONGEST_NAME = 300


def make_entry(
    now: datetime,
    *,
    title: str = "",
    link: str | None = None,
    guid: str = "",
    dates: Iterable[str | None] = (),
    summary: str = "",
    content: str = "",
    categories: Iterable[str] = (),
    source_name: str = "",
    source_link: str | None = None,
) -> Entry:
    """`dates` are in order of preference. `summary` and `content` may be HTML."""
    try:
        source_name = plain_line(source_name) or _named_in_headline(plain_line(title), link)
        headline, text, is_whole = _texts(plain_line(title), summary, content, source_name)
        return Entry(
            title=headline,
            link=link,
            guid=guid.strip().encode(errors="replace").decode() or None,
            published_at=next(filter(None, (parse_date(date, now) for date in dates)), None),
            text=text,
            is_whole=is_whole,
            categories=tuple(dict.fromkeys(filter(None, map(plain_line, categories))))[:_MAX_CATEGORIES],
            source_name=source_name or None,
            source_link=source_link,
            links=links_in_markup([content, summary], text, link),
        )
    except Exception as error:  # the feed's other entries must be read
        name = " ".join(title[:_LONGEST_NAME].encode(errors="replace").decode().split())
        return FailedEntry(title=name, link=link, cause=cause_of(error))


def _named_in_headline(title: str, link: str | None) -> str:
    """Google News ends each headline with its outlet, which a feed that relays it may not otherwise name."""
    headline, _, outlet = title.rpartition(" - ")
    return outlet if headline and (link or "").startswith("https://news.google.com/") else ""


def _texts(title: str, summary: str, content: str, source_name: str) -> tuple[str, str, bool]:
    """The headline, the text without it, and whether that is the whole article."""
    text, is_cut = without_trailers(plain_body(content))
    is_whole = len(text) >= _WHOLE_CHARACTERS and not is_cut
    if not is_whole and summary != content:
        text = max(text, without_trailers(plain_body(summary))[0], key=len)
    if source_name and title.endswith(f" - {source_name}"):
        title = title.removesuffix(f" - {source_name}")
        # Such an aggregator's summary only repeats the headline, and then lists other outlets' headlines.
        if text.startswith(title):
            text = ""
    if text == title or text.startswith(f"{title}\n\n"):
        text = text[len(title) :].lstrip()
    return title, text, is_whole
