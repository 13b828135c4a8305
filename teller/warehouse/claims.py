"""Claims, their wordings and their sightings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import pyarrow as pa

from teller.claims.dating import Printing
from teller.claims.grouping import BUCKET_DEPTH, WORDING_RECIPE, Wording
from teller.warehouse.connection import Reader, Writer


@dataclass(frozen=True)
class UnreadArticle:
    article_id: str
    version_id: str
    reading: int
    title: str
    text: str
    url: str | None
    categories: list[str]
    is_summary: bool
    skip_reason: str | None
    seen_at: datetime
    """When it was published, or for one that has been read before, when this version was first seen."""


@dataclass(frozen=True)
class Sighting:
    claim_id: str
    article_id: str
    statement: str
    wording: str
    speaker: str | None
    part: str
    start_offset: int | None
    end_offset: int | None
    seen_at: datetime


def unread_articles(db: Reader, limit: int) -> list[UnreadArticle]:
    """Oldest first, so that a claim takes its earliest wording."""
    return db.records(
        UnreadArticle,
        """
        with unread as (
            select
                articles.article_id, articles.version_id, coalesce(done.reading, 0) + 1 as reading,
                title, text, url, categories, text_source = 'summary' as is_summary, articles.skip_reason,
                if(done.reading is null, least(published_at, first_seen_at), version_seen_at) as seen_at
            from live.articles as articles
            left join live.extractions as done using (article_id)
            where (articles.version_id, articles.skip_reason) is distinct from
                (done.version_id, done.skip_reason)
                -- An article that has been read must be read again, whatever has become of it.
                and (coalesce(articles.skip_reason, 'satire') = 'satire' or done.reading is not null)
        )
        select * from unread order by seen_at, article_id limit ?
        """,
        [limit],
    )


def sightings_in(db: Reader, article_ids: Sequence[str]) -> list[Sighting]:
    return db.records(
        Sighting,
        "select claim_id, article_id, statement, wording, speaker, part, start_offset, end_offset, seen_at "
        "from live.sightings where article_id in (select unnest(?::varchar[])) order by all",
        [list(article_ids)],
    )


def versions_of(db: Reader, article_ids: Sequence[str]) -> dict[str, list[Printing]]:
    """Every version of those of the articles that have more than one, oldest first."""
    query = """
        select
            article_id, title, text, text_source,
            if(
                seq = min(seq) over article,
                least(arg_max_null(published_at, seq) over article, recorded_at),
                recorded_at
            ) as seen_at
        from raw.article_versions
        where article_id in (select unnest(?::varchar[]))
        window article as (partition by article_id)
        qualify count(*) over article > 1
        order by seq
    """
    found: dict[str, list[Printing]] = {}
    for row in db.rows(query, [list(article_ids)]):
        found.setdefault(row.pop("article_id"), []).append(Printing(**row))
    return found


def wordings_near(db: Reader, wordings: Sequence[Wording]) -> list[Wording]:
    """The stored wordings that share a key or a bucket with any of these, oldest first."""
    keys = pa.array([each.wording_key for each in wordings], pa.string())
    buckets = pa.array([each.buckets for each in wordings], pa.list_(pa.int64()))
    db.connection.register("sought", pa.table({"wording_key": keys, "buckets": buckets}))
    found = db.records(
        Wording,
        """
        with near as (
            select seq
            from (select seq, unnest(buckets) as bucket from raw.wordings)
            where bucket in (select unnest(buckets) from sought)
            qualify row_number() over (partition by bucket order by seq desc) <= ?
        )
        select claim_id, wording, wording_key, buckets
        from raw.wordings
        where seq in (select seq from near) or wording_key in (select wording_key from sought)
        order by seq
        """,
        [BUCKET_DEPTH],
    )
    db.connection.unregister("sought")
    return found


def add_claims(
    db: Writer, claims: Sequence[tuple[Wording, float]], same_words_as: Mapping[str, str] | None = None
) -> int:
    """Stores those that are new, each with its check-worthiness, and returns how many they are.

    One whose wording has no key is never found by its words, unless `same_words_as` has its id.
    """
    ids = pa.array([wording.claim_id for wording, _ in claims], pa.string())
    db.connection.register("sought", pa.table({"claim_id": ids}))
    known = set(db.column("select claim_id from raw.claims semi join sought using (claim_id)"))
    db.connection.unregister("sought")
    new = {wording.claim_id: (wording, score) for wording, score in claims if wording.claim_id not in known}
    db.append(
        "claims",
        (
            {"claim_id": wording.claim_id, "claim": wording.wording, "checkworthiness": score}
            | {"same_words_as": (same_words_as or {}).get(wording.claim_id)}
            for wording, score in new.values()
        ),
    )
    add_wordings(db, [wording for wording, _ in new.values() if wording.wording_key])
    return len(new)


def add_wordings(db: Writer, wordings: Sequence[Wording]) -> None:
    db.append("wordings", (vars(each) | {"recipe": WORDING_RECIPE} for each in wordings))


def wordings_to_rekey(db: Reader, limit: int) -> list[tuple[str, str, str]]:
    """Wordings with keys only under an earlier recipe, oldest first: each with its claim's id and text."""
    query = """
        with stale as (
            select claim_id, wording, min(seq) as first_seq from raw.wordings
            group by claim_id, wording having not bool_or(recipe is not distinct from ?)
        )
        select wording, claim_id, claim from stale inner join raw.claims using (claim_id)
        order by first_seq limit ?
    """
    return db.connection.execute(query, [WORDING_RECIPE, limit]).fetchall()


def add_readings(db: Writer, articles: Sequence[UnreadArticle]) -> None:
    columns = ("article_id", "reading", "version_id", "skip_reason")
    db.append(
        "extractions", ({column: getattr(article, column) for column in columns} for article in articles)
    )


def count_claims(db: Reader) -> int:
    return db.value("select count(*) from raw.claims")


def text_of(db: Reader, claim_id: str) -> str:
    """Empty when there is no such claim."""
    return db.value("select claim from raw.claims where claim_id = ?", [claim_id]) or ""
