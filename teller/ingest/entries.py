"""One entry from its raw fields, the same for every feed format."""

from collections.abc import Iterable
from datetime import datetime

from teller.documents.plain import plain_body, plain_line
from teller.errors import InputError
from teller.ingest.records import Entry, UnreadableError
from teller.text.boilerplate import without_trailers
from teller.text.dates import parse_date

_WHOLE_CHARACTERS = 800
_MAX_CATEGORIES = 50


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
    title, source_name = plain_line(title), plain_line(source_name)
    text, is_cut = _body(content)
    is_whole = len(text) >= _WHOLE_CHARACTERS and not is_cut
    if not is_whole and summary != content:
        text = max(text, _body(summary)[0], key=len)
    if source_name and title.endswith(f" - {source_name}"):
        title = title.removesuffix(f" - {source_name}")
        # Such an aggregator's summary only repeats the headline, and then lists other outlets' headlines.
        if text.startswith(title):
            text = ""
    if text == title or text.startswith(f"{title}\n\n"):
        text = text[len(title) :].lstrip()
    return Entry(
        title=title,
        link=link,
        guid=guid.strip().encode(errors="replace").decode() or None,
        published_at=next(filter(None, (parse_date(date, now) for date in dates)), None),
        text=text,
        is_whole=is_whole,
        categories=tuple(dict.fromkeys(filter(None, map(plain_line, categories))))[:_MAX_CATEGORIES],
        source_name=source_name or None,
        source_link=source_link,
    )


def _body(markup: str) -> tuple[str, bool]:
    try:
        return without_trailers(plain_body(markup))
    except InputError as error:
        raise UnreadableError(f"An entry cannot be read. {error}") from error
