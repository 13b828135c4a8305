"""Where, when and by whom each claim was said, and which claims share their words."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from teller.claims.context import OPENING_CHARACTERS, context_of
from teller.claims.events import EVENTS_COMPARED, Occurrence
from teller.claims.records import ArticleText
from teller.items import ClaimContext
from teller.warehouse.connection import Reader, Writer


def add_contexts(db: Writer, contexts: Mapping[str, ClaimContext]) -> None:
    """A claim keeps the first context that it was given."""
    known = _given_contexts(db, list(contexts))
    db.append(
        "claim_contexts",
        (
            {"claim_id": claim_id, "said_at": each.date}
            | {name: value for name, value in vars(each).items() if name != "date"}
            for claim_id, each in contexts.items()
            if each != ClaimContext() and claim_id not in known
        ),
    )


def contexts_of(db: Reader, claim_ids: Sequence[str]) -> dict[str, ClaimContext]:
    """Per claim, the context of the first article that carries it, or else what was given with it."""
    rows = db.rows(
        """
        select distinct on (claim_id)
            claim_id, left(articles.title, $limit) as title, left(text, $limit) as text, articles.url,
            seen_at, speaker
        from live.sightings inner join live.articles as articles using (article_id)
        where claim_id in (select unnest($ids::varchar[]))
        order by claim_id, seen_at, article_id
        """,
        {"ids": list(claim_ids), "limit": OPENING_CHARACTERS},
    )
    return _given_contexts(db, claim_ids) | {row["claim_id"]: _context(row) for row in rows}


def occurrences(db: Reader, claim_ids: Collection[str]) -> list[Occurrence]:
    """These claims and the newest in the same words, oldest first. Those with no context are left out."""
    rows = db.rows(
        """
        with sought as (
            select seq, claim_id, coalesce(same_words_as, claim_id) as same_words_as
            from raw.claims
            where coalesce(claims.same_words_as, claim_id) in (select unnest($ids::varchar[]))
            qualify claims.same_words_as is null
                or row_number() over (partition by claims.same_words_as order by seq desc) <= $newest
        ),

        -- Even if every article has since dropped the claim, it is still of that event.
        firsts as (
            select distinct on (claim_id) claim_id, article_id, reading, seen_at, speaker
            from raw.sightings semi join sought using (claim_id)
            order by claim_id, seq
        ),

        openings as (
            select distinct on (claim_id)
                claim_id, left(title, $limit) as title, left(text, $limit) as text, url, seen_at, speaker
            from firsts
            inner join raw.extractions using (article_id, reading)
            inner join raw.article_versions as versions using (article_id, version_id)
            order by claim_id, versions.seq desc
        )

        from sought left join openings using (claim_id) order by seq
        """,
        {"ids": list(claim_ids), "newest": EVENTS_COMPARED, "limit": OPENING_CHARACTERS},
    )
    contexts = {row["claim_id"]: _context(row) for row in rows if row["seen_at"]}
    contexts |= _given_contexts(db, [row["claim_id"] for row in rows if not row["seen_at"]])
    return [
        Occurrence(row["claim_id"], row["same_words_as"], contexts[row["claim_id"]])
        for row in rows
        if row["claim_id"] in contexts
    ]


def claims_ever_in(db: Reader, article_ids: Sequence[str]) -> dict[tuple[str, str], str]:
    """Each claim that these articles have carried, by its article and the first claim in its words."""
    query = """
        select article_id, coalesce(same_words_as, claim_id), claim_id
        from raw.sightings as sightings inner join raw.claims using (claim_id)
        where article_id in (select unnest(?::varchar[])) order by sightings.seq
    """
    rows = db.connection.execute(query, [list(article_ids)]).fetchall()
    return {(article_id, same_words_as): claim_id for article_id, same_words_as, claim_id in rows}


def _context(row: Mapping[str, Any]) -> ClaimContext:
    return context_of(ArticleText(row["title"], row["text"], row["url"]), row["seen_at"], row["speaker"])


def _given_contexts(db: Reader, claim_ids: Sequence[str]) -> dict[str, ClaimContext]:
    rows = db.rows(
        """
        select claim_id, headline, lead, said_at as date, place, speaker from raw.claim_contexts
        where claim_id in (select unnest(?::varchar[])) order by seq
        """,
        [list(claim_ids)],
    )
    return {row.pop("claim_id"): ClaimContext(**row) for row in rows}
