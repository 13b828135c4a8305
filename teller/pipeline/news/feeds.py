"""Adding, listing, pausing and removing feeds."""

import logging
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from teller import ingest
from teller.errors import InputError, TellerError
from teller.hashing import content_hash
from teller.ingest.links import canonical_link, without_password
from teller.ingest.opml import SATIRE, read_opml, write_opml
from teller.ingest.records import Entry, FeedFile, UnreadableError, WebPageError
from teller.ingest.schedule import next_poll
from teller.pipeline.moves import follow_move
from teller.pipeline.news.polling import attempt_of, failed_poll, fetch_feed, read_file
from teller.warehouse.connection import Reader, transaction
from teller.warehouse.feeds import (
    Feed,
    FeedState,
    current_feeds,
    feed_states,
    paused_feed_ids,
    store_attempts,
    store_feeds,
    store_pause,
)
from teller.warehouse.homes import past_homes, place_now, storable_path
from teller.web.addresses import is_loopback, is_public
from teller.web.client import WebClient, same_server
from teller.web.errors import RefusedError, WebError
from teller.workspace import Workspace

log = logging.getLogger(__name__)

_STARTER_FEEDS = Path(ingest.__file__).with_name("starter.opml")
_BARE_SITE = re.compile(
    r"([\w-]+\.)+(?!(xml|rss|atom|rdf|json|opml|gz|txt|html?|csv)\b)[a-z]{2,}(:\d+)?([/?].*)?", re.I
)
_NUMERIC_HOST = re.compile(r"[\d.]+|.*:.*")


@dataclass(frozen=True)
class AddedFeeds:
    added: list[Feed]
    already_there: list[Feed]
    left_out: list[tuple[str, str]] = field(default_factory=list)
    """The name of each entry of a list that could not be used, and why."""


def add_feeds(workspace: Workspace, location: str, *, satire: bool = False, typed: bool = True) -> AddedFeeds:
    """Adds a feed, a site's feed, or all the feeds of an OPML list, from an address or a file.

    What the operator has not `typed` can name neither a file nor a private host.
    """
    location = location.strip()
    if not location:
        raise InputError("Give the address of a feed or a site, or the path of a file.")
    follow_move(workspace)
    path = _as_path(location) if typed else None
    if path is None:
        feed, document = _look_up(workspace, replace(_feed(_web_address(location), satire), typed=typed))
    else:
        feed = _feed(storable_path(path), satire)
        try:
            document = read_file(path, workspace.config.web.max_bytes, workspace.now())
        except UnreadableError as error:
            raise InputError(f"Cannot add {location}. {error}") from error
    if document and document.kind == "opml":
        listed = _add_listed(workspace, document.entries, feed)
        if not (listed.added or listed.already_there):
            raise InputError(f"Cannot add {without_password(feed.url)}. It is an OPML list with no feeds.")
        return listed
    return _store(workspace, [replace(feed, title=document.title if document else None)])


def add_sent_feeds(workspace: Workspace, entries: Sequence[Entry]) -> AddedFeeds:
    """The entries of an OPML list that someone other than the operator sent. None is contacted yet."""
    return _add_listed(workspace, entries, replace(_feed("https://", satire=False), typed=False))


def starter_feeds() -> Sequence[Entry]:
    return read_opml(_STARTER_FEEDS.read_text(encoding="utf-8")).entries


def add_starter_feeds(workspace: Workspace) -> AddedFeeds:
    return add_feeds(workspace, str(_STARTER_FEEDS))


def list_feeds(workspace: Workspace) -> list[tuple[Feed, FeedState]]:
    with transaction(workspace) as db:
        feeds, states, homes = current_feeds(db), feed_states(db), past_homes(db)
    return [
        (replace(feed, url=place_now(feed.url, homes, workspace.home)), states.get(feed.feed_id, FeedState()))
        for feed in feeds
    ]


def export_feeds(workspace: Workspace) -> str:
    """The feeds as OPML, without their passwords."""
    listed = [
        (feed.title, Path(feed.url).as_uri() if feed.is_file else without_password(feed.url), feed.satire)
        for feed, _ in list_feeds(workspace)
    ]
    return write_opml(workspace.config.desk.name, listed)


def paused_feeds(workspace: Workspace) -> set[str]:
    """Their ids."""
    with transaction(workspace) as db:
        return paused_feed_ids(db)


def remove_feed(workspace: Workspace, name: str) -> Feed:
    """Stops polling the feed with this id, address, path or title. Its articles stay."""
    follow_move(workspace)
    with transaction(workspace) as db:
        feed = _named(db, name.strip())
        store_feeds(db, [feed], removed=True)
        store_pause(db, feed, paused=False)
    return feed


def pause_feed(workspace: Workspace, name: str, *, paused: bool = True) -> tuple[Feed, bool]:
    """A paused feed is neither polled nor missed. Returns the feed, and whether this changed it."""
    follow_move(workspace)
    with transaction(workspace) as db:
        feed = _named(db, name.strip())
        return feed, store_pause(db, feed, paused=paused)


def _named(db: Reader, name: str) -> Feed:
    path = _as_path(name)
    wanted = _feed_id(str(path) if path else _web_address(name))
    feeds = current_feeds(db)
    found = [feed for feed in feeds if name == feed.feed_id or wanted in (feed.feed_id, _feed_id(feed.url))]
    found = found or [feed for feed in feeds if (feed.title or "").casefold() == name.casefold() != ""]
    if len(found) != 1:
        problem = f"{len(found)} feeds are called" if found else "There is no feed"
        raise InputError(f"{problem} {without_password(name)!r}: give an id from `teller feeds list`.")
    return found[0]


def _look_up(workspace: Workspace, feed: Feed) -> tuple[Feed, FeedFile | None]:
    """What is at the address. One that fails may be down only for now, so it is kept."""
    from teller.ingest.discovery import looks_like_feed

    shown = without_password(feed.url)
    try:
        poll = fetch_feed(WebClient(workspace.config.web, workspace.now), feed, workspace.now())
    except (WebError, UnreadableError) as error:
        if isinstance(error, UnreadableError) and not looks_like_feed(feed.url):
            advice = "No feed was found on its site: give the feed's own address."
            raise InputError(
                f"Cannot add {shown}. {error} {advice * isinstance(error, WebPageError)}"
            ) from error
        if isinstance(error, RefusedError) and not feed.typed:
            raise InputError(f"Cannot add {shown}. {error}") from error
        if urlsplit(feed.url).path.lower().endswith(".opml"):
            raise TellerError(f"Cannot add {shown}. {error} Try again later.") from error
        if not_before := next_poll(workspace.now(), 1, error):
            # The server asked for a pause, which the first poll must honour.
            with transaction(workspace) as db:
                store_attempts(db, [attempt_of(failed_poll(feed, error), not_before)])
        log.warning("%s was not read just now. %s It is kept, and each poll will try it.", shown, error)
        return feed, None
    return poll.feed, poll.document


def _add_listed(workspace: Workspace, entries: Sequence[Entry], source: Feed) -> AddedFeeds:
    """A list from the web is not the operator's word, so it can name no file and no private server."""
    feeds, left_out = [], []
    for entry in entries:
        written = entry.guid or ""
        try:
            path = _as_path(written) if source.is_file and written.startswith("file:") else None
            url = storable_path(path) if path else _web_address(written)
            if not source.typed:
                _require_public(workspace, url)
        except InputError as error:
            log.warning("Left out %r: %s", entry.title, error)
            left_out.append((without_password(entry.title or written)[:200], str(error)))
            continue
        feed = _feed(url, source.satire or SATIRE in entry.categories)
        typed = source.is_file or (source.typed and same_server(source.url, url))
        feeds.append(
            replace(feed, title=entry.title if entry.title not in ("", written) else None, typed=typed)
        )
    return replace(_store(workspace, feeds), left_out=left_out)


def _require_public(workspace: Workspace, url: str) -> None:
    """Goes by the spelling. A name that leads to a private address is refused at each poll."""
    parts = urlsplit(url)
    if "@" in parts.netloc:
        raise InputError("Its address has a login in it, which only `teller feeds add` takes.")
    host = parts.hostname or ""
    is_private = is_loopback(host) or (_NUMERIC_HOST.fullmatch(host) and not is_public(host))
    if is_private and not workspace.config.web.allow_private_links:
        raise InputError(f"{host} is a private address, which only `teller feeds add` takes.")


def _store(workspace: Workspace, feeds: list[Feed]) -> AddedFeeds:
    """A feed that is added again keeps its id and its mark as satire, and takes the new address."""
    added: list[Feed] = []
    already_there: list[Feed] = []
    with transaction(workspace) as db:
        known = {key: feed for feed in current_feeds(db) for key in (feed.feed_id, _feed_id(feed.url))}
        changed = []
        for feed in feeds:
            old = known.get(feed.feed_id) or known.get(_feed_id(feed.url))
            if old:
                url = feed.url if "@" in urlsplit(feed.url).netloc else old.url
                typed = old.typed or (feed.typed and same_server(feed.url, url))
                feed = replace(old, url=url, satire=old.satire or feed.satire, typed=typed)
            (already_there if old else added).append(feed)
            known[feed.feed_id] = known[_feed_id(feed.url)] = feed
            if feed != old:
                changed.append(feed)
        store_feeds(db, changed)
    return AddedFeeds(added, already_there)


def _feed(url: str, satire: bool) -> Feed:
    return Feed(_feed_id(url), url, None, satire, typed=True)


def _feed_id(url: str) -> str:
    """Unlike an article's link, a feed's address may depend on any of its parameters."""
    return content_hash("feed/1", re.sub(r"^https?://", "", without_password(url)).rstrip("/"))[:12]


def _as_path(location: str) -> Path | None:
    if location.startswith("file://"):
        return Path(url2pathname(location.removeprefix("file://").removeprefix("localhost"))).resolve()
    if re.match(r"[a-z][a-z+]*://|feed:", location, re.I):
        return None
    path = Path(os.path.expanduser(location))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    return None if _BARE_SITE.fullmatch(location) and not os.path.lexists(path) else path.resolve()


def _web_address(written: str) -> str:
    address = re.sub(r"(?i)^feed:(?=https?:)", "", written)
    address = re.sub(r"(?i)^feed://", "http://", address)
    address = f"https://{address}" if _BARE_SITE.fullmatch(address) else address
    if canonical_link(address) is None or not address.isprintable():
        raise InputError(f"{without_password(written)[:200]!r} is not an http or https address.")
    parts = urlsplit(address)
    user, at, server = parts.netloc.rpartition("@")
    return parts._replace(netloc=f"{user}{at}{server.lower()}", fragment="").geturl()
