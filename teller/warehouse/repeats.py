"""What is still to be searched for repeats, and which of those found still stand."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from teller.stories.findings import Finding, Judgement, Proof, of_repeat
from teller.stories.records import Ruled, Said
from teller.warehouse.connection import Reader, Writer

# live.sightings, for the articles in `wanted` alone.
_SIGHTINGS = """
seen as (
    select
        claim_id, article_id, statement, wording, speaker, part, seen_at, sightings.seq, title, url,
        coalesce(name, publisher) as outlet
    from raw.sightings as sightings
    semi join (
        select article_id, arg_max(reading, seq) as reading
        from raw.extractions semi join wanted using (article_id) group by article_id
    ) using (article_id, reading)
    inner join (
        select article_id, site, publisher, title, url
        from raw.article_versions semi join wanted using (article_id)
        qualify seq = max(seq) over (partition by article_id)
    ) using (article_id)
    left join (select site, arg_min(publisher, seq) as name from raw.publishers group by site) using (site)
)
"""
_STANDING = f"""
with wanted as (select article_id from raw.repeats), {_SIGHTINGS},
own_rulings as (
    select claim_id, max(seq) as seq from raw.rulings semi join live.rulings using (claim_id) group by all
),
-- "Not the same claim" holds for those words, though in a later story they may be another claim.
matches as (
    select repeats.*, coalesce(same_words_as, claim_id) as words_id
    from raw.repeats as repeats inner join raw.claims using (claim_id)
),
refused as (
    select words_id, ruled_id
    from live.dismissals as dismissals
    inner join (select finding_id, claim_id from live.findings) using (finding_id)
    inner join matches using (claim_id)
    where decision = 'not_the_same' and matches.seq < dismissals.seq
),
-- An article that has it in both its headline and its text repeats it once.
once as (
    select matches.* from matches inner join seen using (claim_id, article_id)
    qualify row_number() over (partition by article_id, ruled_id order by part = 'title', matches.seq) = 1
),
origins as (
    select claim_id, arg_min(article_id, (seen_at, seq)) as article_id, min(seq) as seq
    from raw.sightings semi join own_rulings using (claim_id) group by claim_id
),
standing as (
    select repeats.claim_id, repeats.article_id, repeats.seq, {{
        ruled_id: ruled_id, claim: claim, claim_id: ruled.claim_id, ruled_by: ruled_by, rating: rating,
        reason: reason, url: url, ruled_at: ruled_at::timestamp
    }} as ruled
    from (from once anti join refused using (words_id, ruled_id)) as repeats
    inner join live.ruled_claims as ruled using (ruled_id)
    left join origins on repeats.claim_id = origins.claim_id
    left join own_rulings on repeats.claim_id = own_rulings.claim_id
    -- The article in which a claim was ruled on does not repeat it. Nor does it repeat a later ruling.
    where if(
        ruled.claim_id = repeats.claim_id,
        repeats.article_id != origins.article_id or origins.seq > ruled.seq,
        coalesce(own_rulings.seq > repeats.seq, true)
    )
)
select
    claim_id, story_id,
    arg_min(ruled, standing.seq) as ruled,
    list(distinct {{
        side: 'repeat', article_id: article_id, outlet: outlet, title: title, url: url, sentence: wording,
        words: '', written_at: seen_at::timestamp
    }}) as proof
from standing
inner join seen using (claim_id, article_id)
inner join (
    select distinct article_id, story_id from raw.placements semi join wanted using (article_id)
) using (article_id)
group by all order by all
"""


@dataclass(frozen=True)
class Sighted:
    article_id: str
    said: Said
    seq: int


def searched_through(db: Reader) -> int:
    return int(db.value("select coalesce(max(through_seq), 0) from raw.repeat_searches"))


def ruled_claims(db: Reader) -> list[tuple[Ruled, int]]:
    """Each with the number of the row that ruled on it."""
    found = db.connection.execute("select ruled_id, claim, seq from live.ruled_claims order by seq, ruled_id")
    return [(Ruled(ruled_id, claim), seq) for ruled_id, claim, seq in found.fetchall()]


def sighted(
    db: Reader, since: datetime, after_seq: int = 0, claim_ids: Collection[str] = ()
) -> list[Sighted]:
    """The sightings that were stored since then and after that row, and those of these claims, in order."""
    query = f"""
        with wanted as (
            select article_id from raw.sightings where recorded_at >= $since and seq > $after
            union select article_id from raw.sightings where claim_id in (select unnest($claims::varchar[]))
        ), {_SIGHTINGS}
        select article_id, seq, claim_id, statement, wording, title, speaker, outlet from seen order by seq
    """
    found = db.connection.execute(query, {"since": since, "after": after_seq, "claims": list(claim_ids)})
    return [Sighted(article_id, Said(*said), seq) for article_id, seq, *said in found.fetchall()]


def add_repeats(db: Writer, repeats: Sequence[tuple[Sighted, str]]) -> None:
    """Each is a sighting and a ruled claim's id."""
    held = set(db.connection.execute("select claim_id, article_id, ruled_id from raw.repeats").fetchall())
    keys = dict.fromkeys((each.said.claim_id, each.article_id, ruled_id) for each, ruled_id in repeats)
    columns = ("claim_id", "article_id", "ruled_id")
    db.append("repeats", [dict(zip(columns, key, strict=True)) for key in keys if key not in held])


def standing_repeats(db: Reader) -> list[Finding]:
    """One for each claim and story, so that wire copies are one finding, and a return weeks later another."""
    if not db.value("select count(*) from raw.repeats"):
        return []
    return [
        of_repeat(
            row["claim_id"],
            row["story_id"],
            Judgement(**row["ruled"]),
            sorted(
                (Proof(**each) for each in row["proof"]), key=lambda each: (each.written_at, each.article_id)
            ),
        )
        for row in db.rows(_STANDING)
    ]
