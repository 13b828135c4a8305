"""What feeds and pages say, once read."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from teller.errors import InputError


class UnreadableError(InputError):
    """A document is not what it should be, or is past a limit."""


class WebPageError(UnreadableError):
    """A web page came where a feed was expected."""


@dataclass(frozen=True)
class Entry:
    """One item of a feed. All its text is plain, and its link is absolute."""

    title: str = ""
    link: str | None = None
    guid: str | None = None
    published_at: datetime | None = None
    text: str = ""
    is_whole: bool = False
    """The text is the whole article, and no mere summary."""
    categories: tuple[str, ...] = ()
    source_name: str | None = None
    source_link: str | None = None
    links: tuple[str, ...] = field(default=(), kw_only=True)
    """The documents that its text links to."""

    @property
    def is_blank(self) -> bool:
        return not (self.title or self.text or self.link)


@dataclass(frozen=True)
class FailedEntry(Entry):
    """An item that could not be read. Only enough is kept to name it."""

    cause: str = ""


@dataclass(frozen=True)
class FeedFile:
    """A feed or a sitemap. The entries of an OPML list or a sitemap index point to other documents."""

    kind: Literal["feed", "sitemap", "sitemap index", "opml"]
    entries: tuple[Entry, ...]
    title: str | None = None
    site_link: str | None = None
    language: str | None = None
    fault: str | None = None
    """Why the entries are not all that there should be."""


@dataclass(frozen=True)
class Page:
    """An article as its own web page gives it."""

    title: str
    text: str
    url: str
    published_at: datetime | None
    publisher: str
    language: str | None
    is_walled: bool
    """The text is only what shows in front of a paywall, a request for consent or a check for robots."""
    links: tuple[str, ...] = ()
    """The documents that its text links to."""
