"""Any site, by its feed or sitemap: an agency, an official body, or a fact-checker."""

import json
import logging
from collections.abc import Iterator

from pydantic import PositiveInt

from teller.errors import InputError, cause_of
from teller.evidence.reviews import reviews_on_page
from teller.evidence.sources import Changes, Context, Document
from teller.evidence.trusted_prose import document_of, trusted_part
from teller.hashing import content_hash
from teller.ingest import records
from teller.ingest.discovery import feed_candidates
from teller.ingest.formats import read_feed_file
from teller.ingest.links import without_password
from teller.ingest.pages import read_page
from teller.ingest.records import Entry, UnreadableError, WebPageError
from teller.text.boilerplate import is_robot_check
from teller.web.client import same_server
from teller.web.crawler import Crawler
from teller.web.errors import RefusedError, WebError

log = logging.getLogger("teller.evidence")

_WALLED = "It is behind a paywall, a request for consent or a check for robots."
_SAVED_EVERY = 25
_MOST_SITEMAPS = 50
_GONE = (404, 410)


class Site:
    """Reads at most `pages` new or changed pages at a refresh, the newest first."""

    takes_prose = True

    def __init__(self, context: Context, url: str, pages: PositiveInt = 200) -> None:
        self._context, self._url, self._most = context, url, pages
        self._crawler = Crawler(context.web)
        self._left_out: dict[str, str] = {}

    def changes(self, cursor: str | None) -> Iterator[Changes]:
        entries = self._entries()
        # The cursor is a mark for each listed page that has been read as it now stands.
        marks = {_mark(entry): entry for entry in entries}
        done = set(json.loads(cursor or "[]")) & marks.keys()
        waiting = [mark for mark in marks if mark not in done][: self._most]
        failures: list[WebError] = []
        for start in range(0, len(waiting), _SAVED_EVERY):
            documents: list[Document] = []
            withdrawn: list[str] = []
            self._left_out = {}
            for mark in waiting[start : start + _SAVED_EVERY]:
                entry = marks[mark]
                try:
                    found = self._documents(entry)
                except WebError as error:
                    failures.append(error)
                    documents += self._summary(entry) if not self._keys_of(entry) else []
                    continue
                except Exception as error:  # a reader may raise anything, and the other pages must be read
                    self._left_out[without_password(entry.link or entry.title)] = cause_of(error)
                    continue
                done.add(mark)
                documents += found
                withdrawn += self._keys_of(entry) - {document.key for document in found}
            for page, cause in self._left_out.items():
                log.warning("Left out %s: %s", page, cause)
            yield Changes(
                documents=documents,
                withdrawn=withdrawn,
                cursor=json.dumps(sorted(done)),
                left_out=self._left_out,
            )
        if failures and len(failures) == len(waiting) > 1:
            raise WebError(f"None of its {len(waiting)} new pages could be read. {failures[0]}")

    def _entries(self) -> list[Entry]:
        listing = self._listing(self._url, discover=True)
        if listing.kind == "opml":
            raise InputError(
                f"{without_password(self._url)} is a list of feeds: add each one that you trust."
            )
        entries = list(listing.entries)
        if listing.kind == "sitemap index":
            links = [entry.link for entry in _newest_first(entries) if entry.link][:_MOST_SITEMAPS]
            parts = [self._listing(link) for link in links]
            entries = [entry for part in parts if part.kind == "sitemap" for entry in part.entries]
        if listing.kind != "feed":
            # A feed drops its old items, but a page that leaves a sitemap may be gone: look once.
            listed = {entry.link for entry in entries}
            dropped = {key.partition("#")[0] for key in self._context.held} - listed
            return [*(Entry(link=link) for link in sorted(dropped) if link), *_newest_first(entries)]
        return _newest_first(entries)

    def _listing(self, url: str, *, discover: bool = False) -> records.FeedFile:
        response = self._context.web.get(url, typed=same_server(url, self._url))
        try:
            return read_feed_file(response.body, response.url, self._context.now, response.charset)
        except WebPageError:
            for candidate in (
                feed_candidates(response.body, response.url, response.charset) if discover else []
            ):
                try:
                    return self._listing(candidate)
                except (WebError, InputError):
                    continue
            raise InputError(
                f"{without_password(url)} is a web page with no feed: give a feed or a sitemap."
            ) from None
        except UnreadableError as error:
            raise InputError(f"{without_password(url)} cannot be read. {error}") from error

    def _documents(self, entry: Entry) -> list[Document]:
        """Raises `WebError` when the page may be there another time."""
        if not entry.link:
            return self._summary(entry)
        try:
            response = self._crawler.get(entry.link, typed=same_server(entry.link, self._url))
            if response is None:
                return self._summary(entry)
            now = self._context.now
            if reviews := reviews_on_page(response.body, entry.link, now, response.charset):
                return reviews
            page = read_page(response.body, response.url, now, response.charset) if self.takes_prose else None
        except (RefusedError, InputError) as error:
            return self._summary_since(entry, str(error))
        except WebError as error:
            if error.status in _GONE:
                return []
            if error.status in (401, 402, 403):
                return self._summary_since(entry, str(error))
            raise
        if page is None:
            return []
        is_walled = page.is_walled or is_robot_check(page.text)
        if is_walled or not page.text:
            return self._summary_since(entry, _WALLED if is_walled else "It holds no text.")
        title, date = entry.title or page.title, entry.published_at or page.published_at
        return self._prose(Document(entry.link, page.text, title, page.url, date))

    def _summary_since(self, entry: Entry, cause: str) -> list[Document]:
        self._left_out[without_password(entry.link or "")] = cause
        return self._summary(entry)

    def _summary(self, entry: Entry) -> list[Document]:
        return self._prose(document_of(entry))

    def _prose(self, document: Document) -> list[Document]:
        if not (self.takes_prose and document.text):
            return []
        kept, omission = trusted_part(document)
        if omission:
            self._left_out[without_password(document.key)] = omission
        return [kept] if kept else []

    def _keys_of(self, entry: Entry) -> set[str]:
        return {key for key in self._context.held if key.partition("#")[0] == entry.link}


class FactChecker(Site):
    """Only ratings are taken, since a fact-checker's prose repeats the claims that it rejects."""

    takes_prose = False


def _mark(entry: Entry) -> str:
    """Stands for what the listing says of a page. What its summary links to does not matter here."""
    return content_hash("listed/1", *(value for name, value in vars(entry).items() if name != "links"))[:10]


def _newest_first(entries: list[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: -entry.published_at.timestamp() if entry.published_at else 0)
