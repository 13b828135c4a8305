"""Polling the feeds, and storing what is new."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial
from typing import Any

from filelock import FileLock

from teller.errors import InputError
from teller.failures import Attempts, Subject
from teller.hashing import content_hash
from teller.ingest.articles import Article, FeedContext, from_listing, is_edit, next_version
from teller.ingest.identity import Catalogue, Listing, Match, listing_of
from teller.ingest.links import canonical_link, without_password
from teller.ingest.publishers import outlet_of
from teller.ingest.records import Entry, FailedEntry, FeedFile, Page, UnreadableError
from teller.ingest.schedule import is_waiting, next_poll
from teller.pipeline.news.pages import PageAttempt, PageJob, noted, page_from, read_pages
from teller.pipeline.news.polling import Poll, attempt_of, by_host, poll_feed
from teller.text.language import feed_language
from teller.warehouse.articles import named_sites, pages_due, similar_listings, stored_articles
from teller.warehouse.connection import Writer, transaction
from teller.warehouse.failures import record_outcomes
from teller.warehouse.feeds import Feed, FeedState, current_feeds, feed_states, store_attempts, store_feeds
from teller.web.client import WebClient
from teller.workspace import Workspace

log = logging.getLogger(__name__)

# A page that has waited this long for its turn is no longer news.
_PAGE_PATIENCE = timedelta(days=2)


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


@dataclass
class _Harvest:
    """What one run has gathered. Articles are by id."""

    stored: dict[str, Article]
    articles: dict[str, Article] = field(default_factory=dict)
    listed_by: dict[str, str] = field(default_factory=dict)
    page_links: dict[str, str] = field(default_factory=dict)
    site_names: dict[str, str] = field(default_factory=dict)
    page_attempts: list[PageAttempt] = field(default_factory=list)


def ingest_feeds(workspace: Workspace, *, force: bool = False) -> Ingested:
    """Polls each feed that is due, or with `force` all. A feed that fails is a row, and never an exception.

    All is stored in one transaction, validators included, so a run that is killed loses nothing.
    """
    workspace.state.mkdir(parents=True, exist_ok=True)
    # Two runs at once would each take the same entry for new.
    with FileLock(workspace.state / "ingest.lock"):
        now = workspace.now()
        with transaction(workspace) as db:
            feeds, known = current_feeds(db), feed_states(db)
        states = {feed.feed_id: known.get(feed.feed_id, FeedState()) for feed in feeds}
        due = [feed for feed in feeds if force or not is_waiting(now, states[feed.feed_id].not_before)]
        log.info("Feeds to poll: %d", len(due))
        client = WebClient(workspace.config.web, workspace.now)
        polls = by_host(
            lambda feed: poll_feed(client, feed, states[feed.feed_id], now),
            due,
            lambda feed: feed.url,
            workspace.config.ingest.workers,
        )
        # An article that a satire feed shares with another feed is satire.
        polls.sort(key=lambda poll: not poll.feed.satire)
        attempts = Attempts(_subject)
        matches = _match(workspace, polls, attempts)
        harvest = _gather(workspace, client, polls, matches, attempts)
        versions = _versions(harvest, attempts)
        with transaction(workspace) as db:
            # An entry that failed is not listed, so the next poll takes it for new and tries it again.
            failed = {each.item_id for each in attempts.failed}
            kept = [each for found in matches for each in found if _subject(each).item_id not in failed]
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


def _subject(listed: Entry | Match | Article) -> Subject:
    each = listed.entry if isinstance(listed, Match) else listed
    address = each.url if isinstance(each, Article) else each.link
    name = each.title or address or ""
    return Subject("article", content_hash("entry/1", address or name), name)


def _lost_any(poll: Poll, failed: set[str]) -> bool:
    return bool(
        failed and poll.document and any(_subject(e).item_id in failed for e in poll.document.entries)
    )


def _read_again(poll: Poll) -> Poll:
    """With no validators stored, the server sends the whole feed next time."""
    return replace(poll, etag=None, last_modified=None)


def _match(workspace: Workspace, polls: list[Poll], attempts: Attempts[Any]) -> list[list[Match]]:
    """For each poll, the entries that are new or have changed."""
    listed = []
    for poll in polls:
        entries = poll.document.entries if poll.document else ()
        attempts.outcomes |= {_subject(each): each.cause for each in entries if isinstance(each, FailedEntry)}
        read = [each for each in entries if not isinstance(each, FailedEntry)]
        listed.append(attempts.singly(read, partial(_listed, poll.feed.feed_id)))
    with transaction(workspace) as db:
        known = similar_listings(db, [listing for pairs in listed for _, listing in pairs])
    catalogue = Catalogue(known)
    return [[match for match in catalogue.match(pairs) if match.is_news] for pairs in listed]


def _listed(feed_id: str, entry: Entry) -> tuple[Entry, Listing]:
    return entry, listing_of(feed_id, entry)


def _gather(
    workspace: Workspace,
    client: WebClient,
    polls: list[Poll],
    matches: list[list[Match]],
    attempts: Attempts[Any],
) -> _Harvest:
    now = workspace.now()
    with transaction(workspace) as db:
        due = pages_due(db, now - _PAGE_PATIENCE, now)
        listed = {match.listing.article_id for found in matches for match in found}
        harvest = _Harvest(stored_articles(db, listed | due.keys()))
    for poll, found in zip(polls, matches, strict=True):
        if poll.document and found:
            languages = attempts.together(poll.document.entries[:20], partial(_language, poll.document))
            take = partial(
                _take_listing, workspace, harvest, poll.feed, poll.document, next(iter(languages), None)
            )
            attempts.singly(found, take)
    jobs = [PageJob(harvest.articles[key], url) for key, url in harvest.page_links.items()]
    for key, (reads, failures) in due.items():
        article = harvest.articles.get(key) or harvest.stored[key]
        if key not in harvest.page_links and article.url and not article.skip_reason:
            jobs.append(PageJob(article, article.url, reads, failures))
    articles, tried = read_pages(workspace, client, jobs)
    # A page that was already waiting keeps its first due time, so that patience with it can run out.
    harvest.page_attempts = [
        attempt for attempt in tried if attempt.outcome != "postponed" or attempt.article_id not in due
    ]
    harvest.articles |= {article.article_id: article for article in articles}
    return harvest


def _language(document: FeedFile, entries: Sequence[Entry]) -> str | None:
    return feed_language((f"{entry.title} {entry.text}" for entry in entries), document.language)


def _take_listing(
    workspace: Workspace,
    harvest: _Harvest,
    feed: Feed,
    document: FeedFile,
    language: str | None,
    match: Match,
) -> None:
    key, entry = match.listing.article_id, match.entry
    outlet = outlet_of(entry, document, feed.url)
    if outlet.site and outlet.name:
        harvest.site_names.setdefault(outlet.site, outlet.name)
    publisher = outlet.name or outlet.site or feed.title or without_password(feed.url)
    before = harvest.articles.get(key) or harvest.stored.get(key)
    context = FeedContext(outlet.site, publisher, language, feed.satire)
    article = from_listing(before, match, context, workspace.config.ingest, workspace.now())
    is_changed = before is None or match.has_new_title or match.has_new_text
    if article.skip_reason:
        article = noted(article, "The article is set aside, so its page was not fetched.")
    elif entry.link is None or match.shares_link:
        article = noted(article, "The entry has no page of its own.")
    elif is_changed and article.text_source != "feed":
        harvest.page_links[key] = entry.link
    harvest.articles[key] = article
    harvest.listed_by.setdefault(key, feed.feed_id)


def _versions(harvest: _Harvest, attempts: Attempts[Any]) -> list[Article]:
    drafts = attempts.singly(
        list(harvest.articles.values()), lambda each: next_version(harvest.stored.get(each.article_id), each)
    )
    return [version for version in drafts if version]


def _store_articles(
    db: Writer, harvest: _Harvest, versions: list[Article]
) -> tuple[list[Article], list[Article]]:
    """Gives the new articles and the edited ones."""
    stored = harvest.stored
    named = named_sites(db)
    names = [
        {"site": site, "publisher": name} for site, name in harvest.site_names.items() if site not in named
    ]
    db.append("publishers", names)
    db.append("article_versions", versions)
    db.append("page_attempts", harvest.page_attempts)
    return (
        [version for version in versions if version.article_id not in stored],
        [each for each in versions if each.article_id in stored and is_edit(stored[each.article_id], each)],
    )


def _count_by_feed(harvest: _Harvest, articles: list[Article]) -> Counter[str]:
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
