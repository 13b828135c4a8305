"""The Feeds page."""

from typing import Any, Literal, get_args

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

from teller.desk.setup.asking import Editor, FormWithFiles, Manager, ask_for, read_files, refused, status_of
from teller.desk.setup.history import history_of
from teller.desk.view import open_view
from teller.desk.visits import Form, Here, Visit
from teller.errors import InputError
from teller.ingest.formats import read_feed_file
from teller.ingest.records import Entry, UnreadableError
from teller.library.evidence import plain_address
from teller.pipeline.news.feeds import starter_feeds
from teller.publish.health import feed_fault, was_read
from teller.publish.page import counted
from teller.warehouse.requests import FeedKind

_LARGEST_LIST = 2 * 10**6
_MOST_FEEDS = 1000
_POLLED = """
select
    feed_health.*,
    coalesce(last_attempt_at < changed_at, last_attempt_at is null) as awaits_a_poll
from feed_health left join feed_pauses using (feed_id)
order by lower(coalesce(feed_health.title, feed_health.url))
"""
_NAMED = """
select coalesce(title, url) from (
    select feed_id, title, url from feed_health union select feed_id, title, url from feed_pauses
) where feed_id = ?
"""

routes = APIRouter()


@routes.get("/feeds")
def feeds(visit: Here) -> Response:
    return _page(visit)


@routes.post("/feeds")
def add_feed(visit: Editor, form: Form) -> Response:
    typed = form.get("address", "")
    try:
        address = plain_address(typed)
    except InputError as error:
        return refused(_page(visit, str(error), typed))
    return ask_for(visit, "feed", address, None, "/feeds")


@routes.post("/feeds/list")
def add_feed_list(visit: Editor) -> Response:
    try:
        files = read_files(visit, FormWithFiles, _LARGEST_LIST).chosen
        if len(files) != 1:
            raise InputError("Choose one OPML file.")
        name = files[0].name[:200]
        entries = _listed(visit, name, files[0].content)
    except InputError as error:
        return refused(_page(visit, str(error)), status_of(error))
    return _ask_for_list(visit, name, entries)


@routes.post("/feeds/starters")
def add_starters(visit: Editor, form: Form) -> Response:
    if not (chosen := [each for each in starter_feeds() if each.guid in form.values()]):
        return refused(_page(visit, "Tick at least one of the starter feeds."))
    return _ask_for_list(visit, counted(len(chosen), "starter feed"), chosen)


@routes.post("/feeds/{feed_id}/remove")
def remove(visit: Manager, form: Form, feed_id: str) -> Response:
    return _ask_about(visit, "remove_feed", feed_id)


@routes.post("/feeds/{feed_id}/{action}")
def pause(visit: Editor, form: Form, feed_id: str, action: Literal["pause", "resume"]) -> Response:
    return _ask_about(visit, "pause_feed" if action == "pause" else "resume_feed", feed_id)


def _ask_about(visit: Visit, kind: FeedKind, feed_id: str) -> Response:
    with open_view(visit.workspace) as view:
        if (name := view.db.value(_NAMED, [feed_id])) is None:
            raise HTTPException(404, "The desk does not follow that feed. Someone may have removed it.")
    return ask_for(visit, kind, name, feed_id, "/feeds")


def _listed(visit: Visit, name: str, content: bytes) -> list[Entry]:
    try:
        listed = read_feed_file(content, None, visit.workspace.now())
    except UnreadableError as error:
        raise InputError(f"{name} cannot be read as an OPML list. {error}") from error
    if listed.kind != "opml":
        raise InputError(f"{name} is a copy of a feed, not an OPML list: add the feed by its address.")
    if not 0 < len(listed.entries) <= _MOST_FEEDS:
        raise InputError(f"{name} lists {len(listed.entries):,} feeds: give from 1 to {_MOST_FEEDS:,}.")
    return list(listed.entries)


def _ask_for_list(visit: Visit, name: str, entries: list[Entry]) -> Response:
    return ask_for(visit, "feed_list", name, [(e.title, e.guid, e.categories) for e in entries], "/feeds")


def _page(visit: Visit, mistake: str = "", address: str = "") -> Response:
    with open_view(visit.workspace) as view:
        polled: list[dict[str, Any]] = view.db.rows(_POLLED)
        paused = view.db.rows("from feed_pauses where is_paused order by lower(coalesce(title, url))")
        history = history_of(view, visit.user, get_args(FeedKind))
    for each in polled:
        each["fault"] = None if each["awaits_a_poll"] else feed_fault(each, visit.workspace.now())
        each["was_read"] = was_read(each, visit.workspace.now())
    known = {each["url"] for each in (*polled, *paused)}
    return visit.page(
        "feeds.html",
        feeds=sorted(polled, key=lambda each: not each["fault"]),
        paused=paused,
        starters=[each for each in starter_feeds() if each.guid not in known],
        history=history,
        mistake=mistake,
        address=address,
    )
