"""Any site, by its feed or sitemap: an agency, an official body, or a fact-checker."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from pydantic import PositiveInt

from evidence_sources.site_progress import Progress
from teller.documents.rows import tables_met
from teller.errors import InputError, cause_of
from teller.evidence.checkers import host_of
from teller.evidence.reviews import reviews_on_page
from teller.evidence.sources import Changes, Context, Document
from teller.evidence.tables.in_prose import tables_in
from teller.evidence.tables.names import told_apart
from teller.evidence.trusted_prose import document_of, trusted_part
from teller.hashing import content_hash
from teller.ingest import records
from teller.ingest.discovery import feed_candidates
from teller.ingest.formats import read_feed_file
from teller.ingest.links import without_password
from teller.ingest.pages import read_page
from teller.ingest.records import Entry, UnreadableError, WebPageError
from teller.statistics.tables.options import Setting
from teller.text.boilerplate import is_outage_notice, is_robot_check
from teller.web.client import same_server
from teller.web.crawler import Crawler
from teller.web.errors import RefusedError, WebError

log = logging.getLogger("teller.evidence")

_WALLED = "It is behind a paywall, a request for consent or a check for robots."
_NOTICE = "It shows a notice in place of the page."
_WEEKS_OF_CORRECTIONS = 8
_SAVED_EVERY = 25
_MOST_SITEMAPS = 50
_CRAWL_DELAY_SECONDS = 300
_GONE = (404, 410)
_FORBIDDEN = (401, 402, 403)
_UNRATED = "It has no rating that Teller can read."
# One or two may be videos, or a fact-checker's articles with no rating.
_FRUITLESS_IN_A_ROW = 3


@dataclass
class _Reading:
    """What came of one listed page."""

    documents: list[Document] = field(default_factory=list)
    withdrawn: set[str] = field(default_factory=set)
    fault: str | None = None
    """Why the page gave nothing."""
    may_pass: bool = False
    """It may be there another time."""


class Site:
    """Reads at most `pages` new or changed pages at a refresh, the newest first.

    A page that gives nothing counts as read, and loses its documents, only while the site seems to work.
    """

    takes_prose = True

    def __init__(
        self, context: Context, url: str, pages: PositiveInt = 200, only_public: bool = False
    ) -> None:
        """With `only_public`, not even the site's own host may be private."""
        self._context, self._url, self._most, self._only_public = context, url, pages, only_public
        self._crawler = Crawler(context.web)
        self._left_out: dict[str, str] = {}
        self._faults: list[str] = []
        self._replaced: set[str] = set()
        self._keys: dict[str | None, set[str]] = defaultdict(set)
        for key in context.held:
            self._keys[key.partition("#")[0]].add(key)

    def changes(self, cursor: str | None) -> Iterator[Changes]:
        listed, dropped = self._entries()
        marks = {self._mark(entry): entry for entry in [*dropped, *listed]}
        unlisted, progress = set(map(self._mark, dropped)), Progress(cursor, marks)
        waiting = [mark for mark in progress.waiting(self._most) if self._has_a_turn(marks[mark].link)]
        fruitless: dict[str, _Reading] = {}
        works = False
        for start in range(0, len(waiting), _SAVED_EVERY):
            documents: list[Document] = []
            withdrawn: list[str] = []
            self._left_out = {}
            batch = waiting[start : start + _SAVED_EVERY]
            readings = [self._read(marks[mark], progress.has_changed(mark)) for mark in batch]
            for mark, reading in zip(batch, self._without_a_common_notice(readings), strict=True):
                documents += reading.documents
                if reading.fault and mark not in unlisted:
                    fruitless[mark] = reading
                    progress.doubt(mark)
                elif not reading.may_pass:
                    works = works or mark not in unlisted
                    withdrawn += reading.withdrawn
                    progress.finish([mark])
            if works:
                progress.forget_doubts()
                progress.finish(mark for mark, each in fruitless.items() if not each.may_pass)
            is_last = start + _SAVED_EVERY >= len(waiting)
            if works or (is_last and not _is_broken(progress, listed, fruitless.values())):
                withdrawn += [key for each in fruitless.values() for key in each.withdrawn]
                fruitless.clear()
            if unrated := sum(each.fault == _UNRATED for each in readings):
                log.warning("%d of %d pages have no rating that Teller can read", unrated, len(readings))
            for page, cause in self._left_out.items():
                log.warning("Left out %s: %s", page, cause)
            yield Changes(
                documents=documents,
                withdrawn=withdrawn,
                confirmed=[key for key in withdrawn if key in self._replaced],
                cursor=progress.cursor,
                left_out=self._left_out,
            )
        if fruitless:
            mark, first = next(iter(fruitless.items()))
            raise (WebError if first.may_pass else InputError)(
                f"It lists pages, but the last {len(progress.fruitless):,} tried gave nothing. "
                f"{without_password(marks[mark].link or marks[mark].title)}: {first.fault}"
            )
        if self._faults:
            raise WebError(f"Not all of its list of pages could be read. {self._faults[0]}")

    def _is_typed(self, url: str) -> bool:
        return not self._only_public and same_server(url, self._url)

    def _mark(self, entry: Entry) -> str:
        """Stands for what the listing says of a page. What its summary links to does not matter here."""
        return content_hash("listed/1", *(value for name, value in vars(entry).items() if name != "links"))[
            :10
        ]

    def _without_a_common_notice(self, readings: list[_Reading]) -> list[_Reading]:
        """When held pages all turn into one text, the site is showing that in their place."""
        texts = [next((d.text for d in each.documents if d.key in self._keys), None) for each in readings]
        counts = Counter(filter(None, texts))
        return [
            _Reading(fault=_NOTICE, may_pass=True) if text and counts[text] >= _FRUITLESS_IN_A_ROW else each
            for each, text in zip(readings, texts, strict=True)
        ]

    def _has_a_turn(self, link: str | None) -> bool:
        """A page that the site's Crawl-delay leaves no time for waits for the next refresh."""
        return not link or self._crawler.book(link, _CRAWL_DELAY_SECONDS, typed=self._is_typed(link))

    def _entries(self) -> tuple[list[Entry], list[Entry]]:
        """The pages that it lists, and the held ones that it has dropped."""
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
            self._faults += [part.fault for part in parts if part.fault]
        self._faults += [listing.fault] if listing.fault else []
        # A feed drops its old items, but a page that leaves a sitemap may be gone: look once.
        dropped = set() if listing.kind == "feed" else self._keys.keys() - {entry.link for entry in entries}
        return _newest_first(entries), [Entry(link=link) for link in sorted(filter(None, dropped))]

    def _listing(self, url: str, *, discover: bool = False) -> records.FeedFile:
        response = self._context.web.get(url, typed=self._is_typed(url))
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

    def _read(self, entry: Entry, has_changed: bool) -> _Reading:
        if not entry.link:
            return self._replacing(entry, self._summary(entry))
        try:
            return self._replacing(entry, self._documents(entry, entry.link))
        except (RefusedError, InputError) as error:
            return self._refused(entry, has_changed, str(error), summary_will_do=True)
        except WebError as error:
            if error.status in _GONE:
                return _Reading(withdrawn=self._keys_of(entry), fault=str(error))
            if error.status in _FORBIDDEN:
                return self._refused(entry, has_changed, str(error), summary_will_do=False)
            summary = [] if self._keys_of(entry) else self._summary(entry)
            return _Reading(summary, fault=str(error), may_pass=True)
        except Exception as error:  # a reader may raise anything, and the other pages must be read
            cause = self._left_out[without_password(entry.link)] = cause_of(error)
            return _Reading(fault=cause)

    def _documents(self, entry: Entry, link: str) -> list[Document]:
        response = self._crawler.get(link, typed=self._is_typed(link))
        if response is None:
            return self._summary(entry)
        now = self._context.now
        fetched_at = link if host_of(link) == host_of(response.url) else response.url
        if reviews := reviews_on_page(response.body, fetched_at, now, response.charset):
            return reviews
        if not self.takes_prose:
            return []
        with tables_met() as met:
            page = read_page(response.body, response.url, now, response.charset)
        if page.is_walled or is_robot_check(page.text):
            raise InputError(_WALLED)
        if is_outage_notice(page.text):
            raise WebError(_NOTICE)
        if not page.text:
            raise InputError("It holds no text.")
        title, date = entry.title or page.title, entry.published_at or page.published_at
        prose = self._prose(Document(link, page.text, title, page.url, date))
        tables = tables_in(prose[0], met, Setting(now=now))[0] if prose else []
        keyed = [replace(each, key=f"{link}#{each.key}") for each in tables]
        return prose + told_apart(keyed, has_one_title=False)

    def _replacing(self, entry: Entry, found: list[Document]) -> _Reading:
        """A review's key is made to name the listed page, since the address that it declares may be any."""
        documents = [
            replace(each, key=f"{entry.link}#{each.key.rpartition('#')[2]}") if each.review else each
            for each in found
        ]
        keys = {each.key for each in documents}
        earlier = (
            self._keys_of(entry) | {each.key for each in found if each.key in self._context.held}
        ) - keys
        self._replaced |= earlier if documents else set()
        nothing = "It holds nothing to take as fact." if self.takes_prose else _UNRATED
        return _Reading(documents, earlier, None if documents else nothing)

    def _refused(self, entry: Entry, has_changed: bool, cause: str, *, summary_will_do: bool) -> _Reading:
        """What the page gave before is kept. Otherwise, or if the listing is newer, its summary stands in."""
        self._left_out[without_password(entry.link or "")] = cause
        summary = self._summary(entry)
        stands_in = has_changed or not self._keys_of(entry)
        return _Reading(summary if stands_in else [], fault=None if summary and summary_will_do else cause)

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
        return self._keys.get(entry.link, set())


class FactChecker(Site):
    """Only ratings are taken, since a fact-checker's prose repeats the claims that it rejects."""

    takes_prose = False

    def _mark(self, entry: Entry) -> str:
        """A rating may be corrected with no change to the listing, so a recent page is read every week."""
        age = (self._context.now - entry.published_at).days if entry.published_at else 0
        return super()._mark(entry) + "+" * max(0, min(age // 7, _WEEKS_OF_CORRECTIONS))


def _is_broken(progress: Progress, listed: list[Entry], fruitless: Iterable[_Reading]) -> bool:
    enough = min(_FRUITLESS_IN_A_ROW, max(1, len(set(listed))))
    return len(progress.fruitless) >= enough or sum(each.may_pass for each in fruitless) > 1


def _newest_first(entries: list[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: -entry.published_at.timestamp() if entry.published_at else 0)
