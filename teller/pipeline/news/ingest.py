"""Polling the feeds, and storing what is new."""

import logging
from collections import Counter
from dataclasses import dataclass, replace
from datetime import timedelta

from filelock import FileLock

from teller.errors import InputError
from teller.failures import Attempts
from teller.ingest.articles import Article, is_edit
from teller.ingest.links import canonical_link, without_password
from teller.ingest.records import Page, UnreadableError
from teller.ingest.schedule import is_waiting, next_poll
from teller.pipeline.moves import follow_move
from teller.pipeline.news.harvest import Harvest, gather, match_entries, new_versions, subject_of
from teller.pipeline.news.pages import page_from
from teller.pipeline.news.polling import Poll, attempt_of, poll_feed
from teller.warehouse.articles import named_sites, old_by_a_wrong_clock
from teller.warehouse.cited_pages import FROM_PAGE, store_links
from teller.warehouse.connection import Writer, transaction
from teller.warehouse.failures import record_outcomes
from teller.warehouse.feeds import (
    FeedState,
    current_feeds,
    feed_states,
    paused_feed_ids,
    store_attempts,
    store_feeds,
)
from teller.web.client import WebClient
from teller.web.hosts import by_host
from teller.workspace import Workspace

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Ingested:
    feeds: int
    """How many were polled, the failed ones included."""
    failed: int
    waiting: int
    """Not polled, because of Retry-After or backing off."""
    new_articles: int
    edited_articles: int
    set_aside: int
    """New articles that will not be checked: old, satire, or in another language."""


def ingest_feeds(workspace: Workspace, *, force: bool = False) -> Ingested:
    """Polls each feed that is due, or with `force` all that are not paused. A feed that fails is a row.

    All is stored in one transaction, validators included, so a run that is killed loses nothing.
    """
    workspace.state.mkdir(parents=True, exist_ok=True)
    # Two runs at once would each take the same entry for new.
    with FileLock(workspace.state / "ingest.lock"):
        follow_move(workspace)
        now = workspace.now()
        with transaction(workspace) as db:
            paused, known = paused_feed_ids(db), feed_states(db)
            feeds = [feed for feed in current_feeds(db) if feed.feed_id not in paused]
            oldest = now - timedelta(days=workspace.config.ingest.max_age_days)
            reinstated = old_by_a_wrong_clock(db, oldest, now)
        if reinstated:
            log.warning("Articles that a wrong clock made old, and that will be checked: %d", len(reinstated))
        states = {feed.feed_id: known.get(feed.feed_id, FeedState()) for feed in feeds}
        due = [feed for feed in feeds if force or not is_waiting(now, states[feed.feed_id].not_before)]
        log.info("Feeds to poll: %d", len(due))
        client = WebClient(workspace.config.web, workspace.now, workspace.state / "visits")
        polls = by_host(
            lambda feed: poll_feed(client, feed, states[feed.feed_id], now),
            due,
            lambda feed: feed.url,
            workspace.config.ingest.workers,
        )
        # An article that a satire feed shares with another feed is satire.
        polls.sort(key=lambda poll: not poll.feed.satire)
        attempts = Attempts(subject_of)
        matches = match_entries(workspace, polls, attempts, reinstated)
        harvest = gather(workspace, client, polls, matches, attempts, reinstated)
        versions = new_versions(harvest, attempts)
        with transaction(workspace) as db:
            # An entry that failed is not listed, so the next poll takes it for new and tries it again.
            failed = {each.item_id for each in attempts.failed}
            kept = [each for found in matches for each in found if subject_of(each).item_id not in failed]
            db.append("listings", [match.listing for match in kept])
            new, edited = _store_articles(db, harvest, versions)
            polls = [_read_again(poll) if _lost_any(poll, failed) else poll for poll in polls]
            _store_polls(db, polls, states, *(_count_by_feed(harvest, each) for each in (new, edited)))
            record_outcomes(db, "poll", attempts.outcomes)
    return Ingested(
        feeds=len(polls),
        failed=sum(poll.error is not None for poll in polls),
        waiting=len(feeds) - len(due),
        new_articles=len(new),
        edited_articles=len(edited),
        set_aside=sum(article.skip_reason is not None for article in new),
    )


def fetch_article(workspace: Workspace, url: str) -> Page:
    """The article at an address that the operator typed. As in a browser, robots.txt is not consulted."""
    shown = without_password(url)
    if canonical_link(url) is None:
        raise InputError(f"{shown!r} is not an http or https address.")
    response = WebClient(workspace.config.web, workspace.now).get(url.strip(), typed=True)
    try:
        page = page_from(response, workspace.now())
    except UnreadableError as error:
        raise InputError(f"Cannot read {shown}. {error}") from error
    if not page.text:
        raise InputError(f"No article was found at {shown}: give its text instead.")
    if page.is_walled:
        log.warning("%s is behind a paywall or a check for robots, so only what shows is read.", shown)
    return page


def _lost_any(poll: Poll, failed: set[str]) -> bool:
    return bool(
        failed and poll.document and any(subject_of(e).item_id in failed for e in poll.document.entries)
    )


def _read_again(poll: Poll) -> Poll:
    """With no validators stored, the server sends the whole feed next time."""
    return poll.without_validators()


def _store_articles(
    db: Writer, harvest: Harvest, versions: list[Article]
) -> tuple[list[Article], list[Article]]:
    """Gives the new articles and the edited ones."""
    stored = harvest.stored
    named = named_sites(db)
    names = [
        {"site": site, "publisher": name} for site, name in harvest.site_names.items() if site not in named
    ]
    db.append("publishers", names)
    db.append("article_versions", versions)
    attempts = harvest.page_attempts
    db.append("page_attempts", [{k: v for k, v in vars(each).items() if k != "links"} for each in attempts])
    on_pages = {(each.article_id, FROM_PAGE): each.links for each in attempts if each.outcome == "ok"}
    store_links(db, harvest.links | on_pages)
    again = [
        each for each in versions if each.article_id in stored and each.article_id not in harvest.reinstated
    ]
    return (
        [version for version in versions if version.article_id not in stored],
        [each for each in again if is_edit(stored[each.article_id], each)],
    )


def _count_by_feed(harvest: Harvest, articles: list[Article]) -> Counter[str]:
    return Counter(harvest.listed_by.get(article.article_id, article.feed_id) for article in articles)


def _store_polls(
    db: Writer, polls: list[Poll], states: dict[str, FeedState], new: Counter[str], edited: Counter[str]
) -> None:
    # Read again, since a feed may have been removed or marked while it was being polled.
    current = {feed.feed_id: feed for feed in current_feeds(db)}
    attempts, changed = [], []
    for poll in polls:
        key, document, not_before = poll.feed.feed_id, poll.document, None
        if poll.error:
            log.warning("%s: %s", without_password(poll.feed.url), poll.error)
            if not poll.feed.is_file and document is None:
                not_before = next_poll(db.now, states[key].consecutive_failures + 1, poll.error)
        attempts.append(attempt_of(poll, not_before, new[key], edited[key]))
        if document and (feed := current.get(key)):
            found = replace(
                feed, url=poll.feed.url, typed=poll.feed.typed, title=feed.title or document.title
            )
            if found != feed:
                changed.append(found)
    store_attempts(db, attempts)
    store_feeds(db, changed)
