"""Reading articles' own pages. Nothing here touches the warehouse."""

import logging
import time
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from teller.errors import cause_of
from teller.ingest.articles import Article, page_fault, with_page
from teller.ingest.records import Page, UnreadableError
from teller.ingest.schedule import next_page_try
from teller.web.client import Response, WebClient
from teller.web.crawler import Crawler
from teller.web.errors import OfflineError, WebError
from teller.web.hosts import by_host
from teller.web.offline import refuse_if_offline
from teller.workspace import Workspace

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PageJob:
    article: Article
    url: str
    reads: int = 0
    failures: int = 0


@dataclass(frozen=True)
class PageAttempt:
    article_id: str
    url: str
    outcome: str
    error: str | None
    next_at: datetime | None
    links: tuple[str, ...] = ()
    """The documents that the page's text links to."""


def read_pages(
    workspace: Workspace, client: WebClient, jobs: list[PageJob]
) -> tuple[list[Article], list[PageAttempt]]:
    """Each article with its page's text, or with a note of why it has none, and the attempts made."""
    articles, allowed = [], []
    for job in jobs:
        if obstacle := _obstacle(workspace, job.url):
            articles.append(noted(job.article, obstacle))
        else:
            allowed.append(job)
    if allowed:
        log.info("Pages to read: %d", len(allowed))
    settings = workspace.config.ingest
    crawler, deadline = Crawler(client), time.monotonic() + settings.page_seconds
    results = by_host(
        lambda job: _read(workspace, crawler, job, deadline), allowed, lambda job: job.url, settings.workers
    )
    return articles + [article for article, _ in results], [attempt for _, attempt in results]


def page_from(response: Response, now: datetime) -> Page:
    from teller.ingest.pages import read_page

    media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type.startswith(("image/", "audio/", "video/", "application/pdf", "application/json")):
        raise UnreadableError("It is not a web page.")
    return read_page(response.body, response.url, now, response.charset)


def noted(article: Article, note: str) -> Article:
    return replace(article, text_note=note) if article.text_source == "summary" else article


def _obstacle(workspace: Workspace, url: str) -> str | None:
    if not workspace.config.ingest.page_seconds:
        return "Pages are not fetched (ingest.page_seconds)."
    try:
        refuse_if_offline(url)
    except OfflineError as error:
        return str(error)
    return None


def _read(
    workspace: Workspace, crawler: Crawler, job: PageJob, deadline: float
) -> tuple[Article, PageAttempt]:
    settings, now, article = workspace.config.ingest, workspace.now(), job.article
    try:
        response = crawler.get(job.url, start_by=deadline)
        if response is None:
            postponed = PageAttempt(article.article_id, job.url, "postponed", None, now)
            return noted(article, "The page waits for the next poll (ingest.page_seconds)."), postponed
        page = page_from(response, now)
        if fault := page_fault(article, page):
            raise UnreadableError(fault)
        read = with_page(article, page, settings, now)
    except Exception as error:  # One page must not stop the rest, whatever it does to the extractor.
        log.debug("Reading %s", job.url, exc_info=True)
        next_at = next_page_try(now, job.failures + 1, error)
        note = _explain(error)
        return noted(article, note), PageAttempt(article.article_id, job.url, "error", note, next_at)
    next_at = (
        now + timedelta(hours=settings.reread_hours) if settings.reread_hours and not job.reads else None
    )
    return read, PageAttempt(article.article_id, job.url, "ok", None, next_at, page.links)


def _explain(error: Exception) -> str:
    if isinstance(error, WebError) and error.status in (401, 402, 403):
        return f"{error} The page may be behind a paywall."
    return cause_of(error)
