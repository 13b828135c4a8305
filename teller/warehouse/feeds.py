"""Feeds, and how their polls have gone."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime

from teller.warehouse.connection import Reader, Writer


@dataclass(frozen=True)
class Feed:
    feed_id: str
    url: str
    title: str | None
    satire: bool
    typed: bool

    @property
    def is_file(self) -> bool:
        return not self.url.startswith(("http://", "https://"))


@dataclass(frozen=True)
class FeedState:
    last_outcome: str | None = None
    last_error: str | None = None
    last_read_at: datetime | None = None
    consecutive_failures: int = 0
    not_before: datetime | None = None
    etag: str | None = None
    last_modified: str | None = None
    body_hash: str | None = None


@dataclass(frozen=True)
class FetchAttempt:
    feed_id: str
    url: str
    outcome: str
    http_status: int | None
    error: str | None
    seconds: float
    entries: int | None
    new_articles: int
    edited_articles: int
    etag: str | None
    last_modified: str | None
    not_before: datetime | None
    body_hash: str | None = None


def current_feeds(db: Reader) -> list[Feed]:
    return db.records(Feed, "select feed_id, url, title, satire, typed from live.feeds order by url")


def has_had_news(db: Reader, due_if_added_by: datetime) -> bool:
    """Whether a claim from a feed has been checked, or should have been by now."""
    query = """
        select
            exists (from raw.feed_versions where recorded_at <= ?)
            or exists (from raw.sightings semi join raw.verdicts using (claim_id))
    """
    return bool(db.value(query, [due_if_added_by]))


def paused_feed_ids(db: Reader) -> set[str]:
    return set(db.column("select feed_id from raw.feed_pauses group by feed_id having arg_max(paused, seq)"))


def store_pause(db: Writer, feed: Feed, *, paused: bool) -> bool:
    """Returns whether that is a change."""
    if is_a_change := (feed.feed_id in paused_feed_ids(db)) != paused:
        db.append("feed_pauses", [{"feed_id": feed.feed_id, "paused": paused}])
    return is_a_change


def feed_states(db: Reader) -> dict[str, FeedState]:
    """By feed id. A feed that was never polled has none."""
    rows = db.rows(
        """
        select
            feed_id, last_outcome, last_error, last_read_at, consecutive_failures, not_before, etag,
            last_modified, body_hash
        from live.feed_states
        """
    )
    return {row.pop("feed_id"): FeedState(**row) for row in rows}


def store_attempts(db: Writer, attempts: Iterable[FetchAttempt]) -> None:
    db.append("fetch_attempts", attempts)


def store_feeds(db: Writer, feeds: Iterable[Feed], *, removed: bool = False) -> None:
    db.append("feed_versions", [asdict(feed) | {"removed": removed} for feed in feeds])
