"""The links that articles make, and what became of those to trusted hosts."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from teller.warehouse.connection import Reader, Writer

FROM_PAGE = "page"
"""Where links were found, when it was not in a feed."""

State = Literal["read", "failed", "waiting", "skipped"]


@dataclass(frozen=True)
class ArticleLink:
    """A link, and what last became of it. `state` is None before its first attempt."""

    article_id: str
    link: str
    state: State | None = None
    cause: str | None = None
    next_at: datetime | None = None
    failures: int = 0


@dataclass(frozen=True)
class CitedAttempt:
    article_id: str
    link: str
    state: State
    cause: str | None = None
    next_at: datetime | None = None
    url: str | None = None
    document_ids: Sequence[str] = ()


def store_links(db: Writer, found: Mapping[tuple[str, str], Sequence[str]]) -> None:
    """By article, and by the feed or page that they were found in. An unchanged list adds no row."""
    if not found:
        return
    query = """
        select article_id, found_in, arg_max(links, seq) from raw.article_links
        where article_id in (select unnest(string_split(?, ' ')))
        group by all
    """
    # DuckDB binds a long list far more slowly than one string.
    rows = db.connection.execute(query, [" ".join(article_id for article_id, _ in found)]).fetchall()
    stored = {(article_id, found_in): links for article_id, found_in, links in rows}
    changed = {key: list(links) for key, links in found.items() if list(links) != stored.get(key, [])}
    db.append(
        "article_links",
        [{"article_id": key[0], "found_in": key[1], "links": links} for key, links in changed.items()],
    )


def record_request(db: Writer, article_id: str, url: str | None, claim_ids: Collection[str]) -> None:
    known = db.column("select claim_id from raw.requested_articles where article_id = ?", [article_id])
    new = sorted(set(claim_ids) - set(known))
    db.append("requested_articles", [{"article_id": article_id, "url": url, "claim_id": id_} for id_ in new])


def recent_links(db: Reader, since: datetime) -> list[ArticleLink]:
    """Those of feeds' articles that gave a claim: the newest article first, and its page's links first."""
    return db.records(
        ArticleLink,
        """
        with recent as (
            select article_id, max(seq) as article_seq from raw.article_links
            where recorded_at >= ? and article_id in (select article_id from raw.sightings)
            group by article_id
        ),

        listed as (
            select
                article_id, article_seq, found_in,
                unnest(links) as link, generate_subscripts(links, 1) as place
            from (
                from raw.article_links inner join recent using (article_id)
                qualify seq = max(seq) over (partition by article_id, found_in)
            )
        )

        select article_id, link, state, cause, next_at, coalesce(failures, 0) as failures
        from listed left join live.cited_pages using (article_id, link)
        group by article_id, article_seq, link, state, cause, next_at, failures
        order by article_seq desc, min((found_in != ?, place)), link
        """,
        [since, FROM_PAGE],
    )


def waiting_links(db: Reader) -> list[ArticleLink]:
    query = """
        select article_id, link, state, cause, next_at, failures from live.cited_pages where state = 'waiting'
    """
    return db.records(ArticleLink, query)


def store_attempts(db: Writer, attempts: Sequence[CitedAttempt]) -> None:
    db.append("cited_attempts", attempts)


def documents_cited(db: Reader, claim_ids: Collection[str]) -> list[tuple[str, str, str]]:
    """(claim id, the page's address, document id) for what the articles that carry these claims cite."""
    if not db.value("select count(*) from raw.cited_attempts where state = 'read'"):
        return []
    query = """
        with carried as (
            select claim_id, article_id from live.sightings
            union
            select claim_id, article_id from raw.requested_articles
        ),

        cited as (
            select claim_id, url, unnest(document_ids) as document_id
            from carried inner join live.cited_pages using (article_id)
            where claim_id in (select unnest(string_split(?, ' ')))
        )

        select distinct * from cited semi join raw.documents using (document_id) order by all
    """
    return db.connection.execute(query, [" ".join(claim_ids)]).fetchall()
