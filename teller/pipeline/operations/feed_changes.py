"""Carrying out the changes that the Feeds page asks for."""

from collections.abc import Callable

from teller.errors import InputError, TellerError, WarehouseError
from teller.ingest.links import without_password
from teller.ingest.records import Entry
from teller.pipeline.news.feeds import (
    AddedFeeds,
    add_feeds,
    add_sent_feeds,
    list_feeds,
    pause_feed,
    paused_feeds,
    remove_feed,
)
from teller.remote.heard import warnings_heard
from teller.warehouse.changes import Change
from teller.warehouse.feeds import Feed
from teller.warehouse.requests import DeskRequest
from teller.workspace import Workspace


def _add(workspace: Workspace, request: DeskRequest) -> list[Change]:
    try:
        with warnings_heard() as warnings:
            result = add_feeds(workspace, request.subject, typed=False)
    except WarehouseError:
        raise
    except TellerError as error:  # another server's failure must not hold up the desk's other requests
        raise InputError(str(error)) from error
    return _results(workspace, result, None if result.left_out else " ".join(warnings) or None)


def _add_list(workspace: Workspace, request: DeskRequest) -> list[Change]:
    entries = [Entry(title=t, guid=address, categories=tuple(c)) for t, address, c in request.particulars]
    return _results(workspace, add_sent_feeds(workspace, entries))


def _results(workspace: Workspace, result: AddedFeeds, note: str | None = None) -> list[Change]:
    paused = paused_feeds(workspace)
    notes = {True: "It is already listed, and is paused.", False: "It is already followed."}
    return [
        *(Change(name, "refused", note=cause) for name, cause in result.left_out),
        *(Change(_name(e), "added", new_value=without_password(e.url), note=note) for e in result.added),
        *(Change(_name(e), "unchanged", note=notes[e.feed_id in paused]) for e in result.already_there),
    ]


def _pause(workspace: Workspace, request: DeskRequest) -> list[Change]:
    paused = request.kind == "pause_feed"
    feed, is_changed = pause_feed(workspace, _feed_id(workspace, request), paused=paused)
    old, new = ("polled", "paused") if paused else ("paused", "polled")
    if not is_changed:
        return [
            Change(
                _name(feed), "unchanged", note="It was already paused." if paused else "It was not paused."
            )
        ]
    return [Change(_name(feed), "paused" if paused else "resumed", old, new)]


def _remove(workspace: Workspace, request: DeskRequest) -> list[Change]:
    feed = remove_feed(workspace, _feed_id(workspace, request))
    return [Change(_name(feed), "removed", old_value=without_password(feed.url))]


def _feed_id(workspace: Workspace, request: DeskRequest) -> str:
    feed_id: str = request.particulars
    if feed_id not in {feed.feed_id for feed, _ in list_feeds(workspace)}:
        raise InputError("It is no longer followed: someone has removed it.")
    return feed_id


def _name(feed: Feed) -> str:
    return feed.title or without_password(feed.url)


BY_KIND: dict[str, Callable[[Workspace, DeskRequest], list[Change]]] = {
    "feed": _add,
    "feed_list": _add_list,
    "pause_feed": _pause,
    "resume_feed": _pause,
    "remove_feed": _remove,
}
