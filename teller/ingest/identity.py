"""Which article an entry is. No one field can be trusted: GUIDs churn or repeat, and links are shared."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice

from teller.hashing import content_hash
from teller.ingest.links import canonical_link, link_key
from teller.ingest.records import Entry
from teller.text.wording import fold, overlap

_RELATED = 0.5
_REWORDED = 0.7
# A live blog or a bare sitemap gives thousands of entries one key. Only the latest are compared.
_CANDIDATES = 50
_PLACE_IN_FEED = re.compile(r"#\d\d?$")

_Key = tuple[object, ...]


@dataclass(frozen=True)
class Listing:
    """How one feed lists one article, reduced to what can be compared."""

    feed_id: str
    article_id: str
    guid_key: str | None
    link_key: str | None
    title_key: str
    text_key: str | None
    published_at: datetime | None


@dataclass(frozen=True)
class Match:
    entry: Entry
    listing: Listing
    previous: Listing | None
    """How the same feed listed the article before."""
    shares_link: bool
    """Other articles have this link, so the page behind it is not this article's."""

    @property
    def has_new_title(self) -> bool:
        return self.previous is not None and self.previous.title_key != self.listing.title_key

    @property
    def has_new_text(self) -> bool:
        return self.previous is not None and self.previous.text_key != self.listing.text_key

    @property
    def is_news(self) -> bool:
        """There is something to store. A churning GUID or date is not worth a row at every poll."""
        moved = self.previous is None or self.previous.link_key != self.listing.link_key
        return moved or self.has_new_title or self.has_new_text


def listing_of(feed_id: str, entry: Entry) -> Listing:
    """With the `article_id` that the entry gets if it proves to be new."""
    text = fold(entry.text)
    keys = (
        _guid_key(entry.guid) if entry.guid else None,
        link_key(entry.link) if entry.link else None,
        fold(entry.title) or text[:200],
        content_hash("listed text/1", text) if text else None,
        entry.published_at,
    )
    return Listing(feed_id, content_hash("article/1", feed_id, *keys), *keys)


class Catalogue:
    """Each feed's latest listing of each article. It learns from every poll that it matches."""

    def __init__(self, listings: Iterable[Listing]) -> None:
        self._index: dict[_Key, dict[tuple[str, str], Listing]] = defaultdict(dict)
        self._latest: dict[tuple[str, str], Listing] = {}
        for listing in listings:
            self._learn(listing)

    def match(self, listed: Sequence[tuple[Entry, Listing]]) -> list[Match]:
        """One match for each distinct article of one poll of one feed. The surest rules choose first."""
        articles = _without_repeats(listed)
        poll = _Poll([listing for _, listing in articles], self._index)
        found: dict[int, str] = {}
        taken: set[str] = set()
        for keys_of, rule in poll.rules():
            for position, (_, listing) in enumerate(articles):
                if position in found:
                    continue
                for known in islice(reversed(self._index.get(keys_of(listing), {}).values()), _CANDIDATES):
                    if known.article_id not in taken and rule(listing, known):
                        found[position] = known.article_id
                        taken.add(known.article_id)
                        break
        matches = []
        for position, (entry, listing) in enumerate(articles):
            article_id = found.get(position, listing.article_id)
            while position not in found and article_id in taken:
                article_id = content_hash("article/1", article_id)
            previous = self._latest.get((listing.feed_id, article_id))
            matches.append(
                Match(entry, replace(listing, article_id=article_id), previous, poll.shares_link(listing))
            )
        for match in matches:
            if match.is_news:
                self._learn(match.listing)
        return matches

    def _learn(self, listing: Listing) -> None:
        name = (listing.feed_id, listing.article_id)
        for keys_of in (_by_content, _by_link_and_title, _by_guid, _by_link, _by_title, _by_link_and_date):
            if name in self._latest:
                self._index[keys_of(self._latest[name])].pop(name)
            self._index[keys_of(listing)][name] = listing
        self._latest[name] = listing


def _by_content(listing: Listing) -> _Key:
    return *_by_title(listing), listing.link_key


def _by_link_and_title(listing: Listing) -> _Key:
    return "link and title", listing.link_key or listing.feed_id, listing.title_key


def _by_guid(listing: Listing) -> _Key:
    return "guid", listing.feed_id, listing.guid_key or listing.article_id


def _by_link(listing: Listing) -> _Key:
    return "link", listing.link_key or listing.article_id


def _by_title(listing: Listing) -> _Key:
    return "title", listing.feed_id, listing.title_key, listing.text_key, listing.published_at


def _by_link_and_date(listing: Listing) -> _Key:
    return "date", listing.feed_id, listing.link_key, listing.published_at or listing.article_id


class _Poll:
    """The rules, which depend on the GUIDs and links that several articles share, now or in the past."""

    def __init__(self, listings: list[Listing], index: dict[_Key, dict[tuple[str, str], Listing]]) -> None:
        self._index = index
        self._counts = Counter(keys_of(each) for each in listings for keys_of in (_by_guid, _by_link))

    def rules(self) -> list[tuple[Callable[[Listing], _Key], Callable[[Listing, Listing], bool]]]:
        return [
            (_by_content, lambda new, known: True),
            (_by_link_and_title, self._is_same_story),
            (_by_guid, self._is_edit_under_guid),
            (_by_link, self._is_edit_under_link),
            (_by_link_and_date, _is_reworded),
            (_by_title, lambda new, known: bool(new.text_key and new.published_at)),
        ]

    def shares_link(self, listing: Listing) -> bool:
        is_front_page = not re.search(r"[/?#]", listing.link_key or "")
        return is_front_page or self._is_shared(_by_link(listing))

    def _is_shared(self, key: _Key) -> bool:
        if self._counts[key] > 1:
            return True
        known = iter(self._index.get(key, {}))
        _, first = next(known, (None, None))
        return any(article_id != first for _, article_id in known)

    def _is_same_story(self, new: Listing, known: Listing) -> bool:
        """Link and headline agree. A bulletin that has no page of its own may still be the next day's."""
        return not self.shares_link(new) or _is_repeat(new, known)

    def _is_edit_under_guid(self, new: Listing, known: Listing) -> bool:
        if new.guid_key is None or self._is_shared(_by_guid(new)):
            return False
        is_serial_number = any(map(str.isdigit, new.guid_key))
        return (
            new.link_key == known.link_key
            or overlap(new.title_key, known.title_key) >= _RELATED
            or _agree(new.text_key, known.text_key)
            or (is_serial_number and _agree(new.published_at, known.published_at))
        )

    def _is_edit_under_link(self, new: Listing, known: Listing) -> bool:
        if self.shares_link(new):
            return False
        return (
            new.feed_id != known.feed_id
            or new.published_at == known.published_at
            or overlap(new.title_key, known.title_key) >= _RELATED
            or _agree(new.text_key, known.text_key)
        )


def _is_reworded(new: Listing, known: Listing) -> bool:
    return new.guid_key == known.guid_key and overlap(new.title_key, known.title_key) >= _REWORDED


def _is_repeat(new: Listing, known: Listing) -> bool:
    return new.text_key == known.text_key or _agree(new.published_at, known.published_at)


def _agree(one: object, other: object) -> bool:
    return one is not None and one == other


def _without_repeats(listed: Sequence[tuple[Entry, Listing]]) -> list[tuple[Entry, Listing]]:
    """One entry stands for its repeats. Which one does not depend on their order, which feeds shuffle."""
    seen: set[_Key] = set()
    kept = []
    for position, (entry, listing) in sorted(enumerate(listed), key=lambda each: _precedence(each[1][1])):
        named = _by_link_and_title(listing)
        marks: set[_Key] = {(named, listing.text_key), (named, listing.published_at or listing.article_id)}
        if listing.text_key and _PLACE_IN_FEED.search(entry.guid or ""):
            # A front page's feed lists an article once for each slot, and each slot has its own headline.
            marks.add((listing.guid_key, listing.link_key, listing.text_key, listing.published_at))
        if not entry.is_blank and not marks & seen:
            kept.append(position)
        seen |= marks
    return [listed[position] for position in sorted(kept)]


def _precedence(listing: Listing) -> tuple[int, str, str]:
    return -len(listing.title_key), listing.title_key, listing.text_key or ""


def _guid_key(guid: str) -> str:
    link = canonical_link(guid)
    if link is None:
        return guid[:500]
    fragment = _PLACE_IN_FEED.sub("", guid).partition("#")[2]
    return f"{link_key(link)}#{fragment[:100]}"
