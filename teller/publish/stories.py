"""All that the marts hold about a story, and about a speaker."""

from itertools import groupby

from teller.publish.claims import Row, add_details, mark_dated
from teller.warehouse.connection import Reader

_CLAIMS_SHOWN = 100


def read_story(db: Reader, story_id: str) -> Row | None:
    if not (found := db.rows("from stories where story_id = ?", [story_id])):
        return None
    accounts = db.rows("from story_articles where story_id = ? order by published_at, article_id", [story_id])
    tallies = db.rows("from story_tallies where story_id = ? order by about, written_at, value", [story_id])
    mark_dated(db, tallies)
    claims = db.rows(
        f"""
        select *, count(*) over () as found from verdicts
        where claim_id in (select claim_id from sighting_history where article_id in ?)
        order by first_seen_at, claim_id limit {_CLAIMS_SHOWN}
        """,
        [[each["article_id"] for each in accounts]],
    )
    return found[0] | {
        "accounts": accounts,
        "timelines": {about: list(points) for about, points in groupby(tallies, lambda each: each["about"])},
        "claims": add_details(db, claims),
        "speakers": db.rows(
            "select distinct speaker, role, speaker_id from speakers where story_id = ? order by all",
            [story_id],
        ),
    }


def find_speakers(db: Reader, words: str, limit: int, skip: int) -> list[Row]:
    """The latest to be quoted first. Nothing ranks them by what they got wrong."""
    query = """
        select
            speaker_id, speaker, role, count(distinct claim_id) as claims, max(seen_at) as last_seen_at,
            arg_max(claim, seen_at) as latest, arg_max(is_dated, seen_at) as is_dated,
            count(*) over () as found
        from speakers group by speaker_id, speaker, role
        having bool_or(
            contains(strip_accents(lower(concat_ws(' ', speaker, role, as_written))), strip_accents(lower(?)))
        )
        order by last_seen_at desc, speaker_id limit ? offset ?
    """
    return db.rows(query, [words, limit, skip])


def read_speaker(db: Reader, speaker_id: str, limit: int, skip: int) -> list[Row]:
    """A row for each claim, the latest first, with every article that quotes it or once did."""
    query = """
        with standing as materialized (from speakers where speaker_id = $id),
        quoting as materialized (
            select
                claim_id, article_id, publisher, url, speaker as as_written,
                seen_at, is_dated, state, ended_at
            from sighting_history where speaker_id = $id
        )
        select
            coalesce((select any_value(speaker) from standing), (select max(as_written) from quoting))
                as speaker,
            (select any_value(role) from standing) as role,
            claim_id, claim, ruling, ruled_by, ruling_reason, max(seen_at) as last_seen_at,
            list(
                struct_pack(publisher, url, as_written, seen_at, story_id, is_dated, state, ended_at)
                order by seen_at
            ) as sightings,
            count(*) over () as found
        from quoting
        inner join (select article_id, story_id from story_articles) using (article_id)
        inner join (
            select claim_id, claim, ruling, ruled_by, ruling_reason from standing
            union select claim_id, claim, ruling, ruled_by, ruling_reason from verdicts
            where claim_id in (select claim_id from quoting where ended_at is not null)
        ) using (claim_id)
        group by claim_id, claim, ruling, ruled_by, ruling_reason
        order by last_seen_at desc, claim_id limit $limit offset $skip
    """
    return db.rows(query, {"id": speaker_id, "limit": limit, "skip": skip})
