"""Reading feeds from the web and from files. Nothing here touches the warehouse."""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

from teller.code_version import code_version
from teller.errors import TellerError, cause_of
from teller.hashing import content_hash
from teller.ingest.formats import read_feed_file
from teller.ingest.links import without_password
from teller.ingest.records import FeedFile, UnreadableError, WebPageError
from teller.ingest.schedule import FULL_READ_EVERY
from teller.ingest.sitemaps import freshest_sitemaps
from teller.warehouse.feeds import Feed, FeedState, FetchAttempt
from teller.web.client import Response, WebClient, same_server
from teller.web.compression import read_body
from teller.web.errors import WebError

log = logging.getLogger(__name__)


_ACCEPT = {
    "Accept": "application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, "
    "text/xml;q=0.9, */*;q=0.5"
}


@dataclass(frozen=True)
class Poll:
    feed: Feed
    """With its new address, if it has moved."""
    document: FeedFile | None = None
    """None when it is unchanged, or failed."""
    error: TellerError | None = None
    http_status: int | None = None
    etag: str | None = None
    last_modified: str | None = None
    seconds: float = 0.0
    body_hash: str | None = None

    def without_validators(self) -> "Poll":
        """The next poll then reads the whole feed, changed or not."""
        return replace(self, etag=None, last_modified=None, body_hash=None)


def poll_feed(client: WebClient, feed: Feed, state: FeedState, now: datetime) -> Poll:
    """Never raises: one feed's failure is that feed's result."""
    started = time.monotonic()
    try:
        poll = _poll(client, feed, state, now)
    except TellerError as error:
        poll = failed_poll(feed, error)
    except Exception as error:
        log.debug("Reading feed %s", feed.feed_id, exc_info=True)
        poll = Poll(feed, error=TellerError(cause_of(error)))
    return replace(poll, seconds=time.monotonic() - started)


def failed_poll(feed: Feed, error: TellerError) -> Poll:
    return Poll(feed, error=error, http_status=error.status if isinstance(error, WebError) else None)


def attempt_of(poll: Poll, not_before: datetime | None, new: int = 0, edited: int = 0) -> FetchAttempt:
    return FetchAttempt(
        feed_id=poll.feed.feed_id,
        url=without_password(poll.feed.url),
        outcome="error" if poll.error else "ok" if poll.document else "unchanged",
        http_status=poll.http_status,
        error=str(poll.error) if poll.error else None,
        seconds=poll.seconds,
        entries=len(poll.document.entries) if poll.document else None,
        new_articles=new,
        edited_articles=edited,
        etag=poll.etag,
        last_modified=poll.last_modified,
        not_before=not_before,
        body_hash=poll.body_hash,
    )


def read_file(path: Path, max_bytes: int, now: datetime) -> FeedFile:
    return read_feed_file(_bytes_of(path, max_bytes), None, now)


def _bytes_of(path: Path, max_bytes: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise UnreadableError("It is not an ordinary file.")
        with path.open("rb") as file:
            return read_body(iter(partial(file.read, 1 << 20), b""), max_bytes)
    except OSError as error:
        raise UnreadableError(f"It cannot be opened: {error.strerror}.") from error
    except WebError as error:
        raise UnreadableError(str(error)) from error


def fetch_feed(client: WebClient, feed: Feed, now: datetime, state: FeedState | None = None) -> Poll:
    """With no `state`, the feed has never been read, and its address may prove to be only its site's."""
    response = client.get(feed.url, headers=_ACCEPT | _validators(state, now), typed=feed.typed)
    if response.status == 304:
        if not _validators(state, now):
            raise WebError("The server said that the feed was unchanged, without being asked.", status=304)
        return Poll(feed, http_status=304)
    body_hash = _hash_of(response.body, response.url, response.charset)
    if state and _is_trusted(state, now) and state.body_hash == body_hash and not response.moved:
        return Poll(feed, http_status=response.status)
    try:
        return replace(_read_response(feed, response, now), body_hash=body_hash)
    except WebPageError:
        if state is None and (found := _discover(client, feed, response, now)):
            return found
        raise


def _poll(client: WebClient, feed: Feed, state: FeedState, now: datetime) -> Poll:
    if feed.is_file:
        body = _bytes_of(Path(feed.url), client.settings.max_bytes)
        if _is_trusted(state, now) and state.body_hash == _hash_of(body):
            return Poll(feed)
        poll = Poll(feed, read_feed_file(body, None, now), body_hash=_hash_of(body))
    else:
        poll = fetch_feed(client, feed, now, state if state.last_read_at else None)
    if poll.document and poll.document.kind == "opml":
        raise UnreadableError("It is an OPML list, not a feed: remove it and add it again.")
    if poll.document and poll.document.kind == "sitemap index":
        # An index can stay the same while its sitemaps change, so it is never asked for conditionally.
        document = _follow_index(client, poll.feed, poll.document, now)
        poll = replace(poll, document=document).without_validators()
    if poll.document and poll.document.fault:
        return replace(poll, error=UnreadableError(poll.document.fault)).without_validators()
    return poll


def _hash_of(body: bytes, *about: object) -> str:
    return content_hash("feed-body/1", sha256(body).hexdigest(), about, code_version())


def _is_trusted(state: FeedState, now: datetime) -> bool:
    """Whether the last reading may stand for a feed that seems unchanged."""
    is_recent = state.last_read_at is not None and abs(now - state.last_read_at) < FULL_READ_EVERY
    return is_recent and not state.consecutive_failures


def _validators(state: FeedState | None, now: datetime) -> dict[str, str]:
    if state is None or not _is_trusted(state, now):
        return {}
    validators = {"If-None-Match": state.etag, "If-Modified-Since": state.last_modified}
    return {name: value for name, value in validators.items() if value and value.isascii()}


def _read_response(feed: Feed, response: Response, now: datetime) -> Poll:
    document = read_feed_file(response.body, response.url, now, response.charset)
    return Poll(
        _moved(feed, response.url) if response.moved and not urlsplit(feed.url).password else feed,
        document,
        http_status=response.status,
        etag=response.headers.get("etag"),
        last_modified=response.headers.get("last-modified"),
    )


def _discover(client: WebClient, feed: Feed, page: Response, now: datetime) -> Poll | None:
    from teller.ingest.discovery import feed_candidates, looks_like_feed

    # A page at a feed's own address is an outage notice, and the feed that it announces is another one.
    if looks_like_feed(feed.url):
        return None
    for url in feed_candidates(page.body, page.url, page.charset):
        candidate = _moved(feed, url)
        with suppress(WebError, UnreadableError):
            poll = _read_response(candidate, client.get(url, headers=_ACCEPT, typed=candidate.typed), now)
            if poll.document and poll.document.kind != "opml":
                return poll
    return None


def _follow_index(client: WebClient, feed: Feed, index: FeedFile, now: datetime) -> FeedFile:
    sitemaps, failures = [], []
    for url in freshest_sitemaps(index):
        try:
            response = client.get(url, headers=_ACCEPT, typed=_moved(feed, url).typed)
            sitemap = read_feed_file(response.body, response.url, now, response.charset)
            if sitemap.kind in ("sitemap index", "opml"):
                raise UnreadableError("It lists another index: add that one instead.")
        except (WebError, UnreadableError) as error:
            failures.append(error)
        else:
            sitemaps.append(sitemap)
    if not sitemaps:
        raise failures[0] if failures else UnreadableError("It is an index with no sitemaps.")
    faults = [*map(str, failures), *(sitemap.fault for sitemap in sitemaps if sitemap.fault)]
    return replace(
        sitemaps[0],
        entries=tuple(entry for sitemap in sitemaps for entry in sitemap.entries),
        fault=f"One of its sitemaps failed. {faults[0]}" if faults else None,
    )


def _moved(feed: Feed, url: str) -> Feed:
    """The operator vouched for the server that they typed, and for no other."""
    return replace(feed, url=url, typed=feed.typed and same_server(feed.url, url))
