"""What is still to be searched for repeats, and which of those found still stand."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from teller.stories.findings import Finding, Judgement, Proof, of_repeat
from teller.stories.records import Ruled, Said
from teller.warehouse.connection import Reader, Writer

_WHOLE = "whole/"
# live.sightings, for the articles in `wanted` alone. A post or a teaser is also there whole, under an id made
# from its words, since what it repeats may be spread over sentences of which none was taken as a claim.
_SIGHTINGS = f"""
readings as (
    select article_id, reading, version_id, seq, skip_reason, recorded_at as read_at
    from raw.extractions semi join wanted using (article_id)
    qualify seq = max(seq) over (partition by article_id)
),
articles as (
    select article_id, title, text, url, coalesce(name, publisher) as outlet, published_at
    from (from raw.article_versions semi join readings using (article_id, version_id))
    left join (select site, arg_min(publisher, seq) as name from raw.publishers group by site) using (site)
    qualify seq = max(seq) over (partition by article_id)
),
wholes as (
    select *, case
        when starts_with(text, rtrim(title, '.… ')) then text
        when text = '' then title
        else concat(title, if(regexp_matches(title, '[.?!:]$'), ' ', '. '), text)
    end as words
    from articles inner join readings using (article_id)
    anti join (from raw.set_aside where reason in ('debunked', 'satire')) using (article_id, reading)
    where skip_reason is null and length(title) + length(text) between 1 and 600
),
seen as (
    select claim_id, article_id, statement, wording, speaker, part, seen_at, seq, title, url, outlet
    from (from raw.sightings semi join readings using (article_id, reading))
    inner join articles using (article_id)
    union all
    select
        '{_WHOLE}' || md5(words), article_id, words, words, null, 'whole', coalesce(published_at, read_at),
        seq, title, url, outlet
    from wholes
)
"""
_STANDING = f"""
with wanted as (select article_id from raw.repeats), {_SIGHTINGS},
own_rulings as (
    select claim_id, max(seq) as seq from raw.rulings semi join live.rulings using (claim_id) group by all
),
-- "Not the same claim" holds for those words, though in a later story they may be another claim. Where they
-- were taken for the ruled claim itself, it holds for that wording alone, or it would silence the ruling.
matches as (
    select
        repeats.*,
        if(left(md5(claim), 20) = ruled_id, statement, coalesce(same_words_as, claim_id)) as words_id
    from raw.repeats as repeats
    left join raw.claims using (claim_id)
    left join (
        select claim_id, article_id, arg_max(statement, seq) as statement
        from raw.sightings semi join wanted using (article_id) group by all
    ) using (claim_id, article_id)
),
refused as (
    select words_id, ruled_id
    from live.dismissals as dismissals
    inner join (
        select finding_id, claim_id, ruled.ruled_id as shown, unnest(proof).article_id as article_id
        from live.findings
    ) as findings using (finding_id)
    inner join matches using (article_id)
    where decision = 'not_the_same' and matches.seq < dismissals.seq and (
        ruled_id = shown or matches.claim_id = coalesce(findings.claim_id, matches.claim_id)
    )
),
-- An article that has it in both its headline and its text repeats it once.
once as (
    select matches.* from matches inner join seen using (claim_id, article_id)
    qualify row_number() over (
        partition by article_id, ruled_id order by part = 'whole', part = 'title', matches.seq
    ) = 1 and (part != 'whole' or bool_and(part = 'whole') over (partition by article_id))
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
    left join origins on ruled.claim_id = origins.claim_id
    left join own_rulings on repeats.claim_id = own_rulings.claim_id
    -- The article in which a claim was ruled on does not repeat it. A ruled claim repeats no later ruling.
    where (repeats.article_id is distinct from origins.article_id or origins.seq > ruled.seq)
        and (own_rulings.seq is null or own_rulings.seq > repeats.seq or ruled.claim_id = repeats.claim_id)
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

    @property
    def is_a_claim(self) -> bool:
        return not self.said.claim_id.startswith(_WHOLE)


def searched_through(db: Reader) -> int:
    return int(db.value("select coalesce(max(through_seq), 0) from raw.repeat_searches"))


def ruled_claims(db: Reader) -> list[tuple[Ruled, int]]:
    """Each with the number of the row that ruled on it."""
    query = """
        select seq, ruled_id, ruled.claim, coalesce(first_seen_at, ruled_at) as dated,
            claim_id is null as is_a_summary
        from live.ruled_claims as ruled left join live.claims using (claim_id) order by seq, ruled_id
    """
    numbered = [(row.pop("seq"), row) for row in db.rows(query)]
    return [(Ruled(**row), seq) for seq, row in numbered]


def judgements(db: Reader, ruled_ids: Collection[str], as_of: datetime | None) -> dict[str, Judgement]:
    """Less any that was made after `as_of`."""
    query = """
        select * exclude (seq) from live.ruled_claims
        where ruled_id in (select unnest(?::varchar[])) and coalesce(ruled_at <= ?::timestamptz, true)
    """
    return {each.ruled_id: each for each in db.records(Judgement, query, [list(ruled_ids), as_of])}


def sighted(
    db: Reader, since: datetime, after_seq: int = 0, article_ids: Collection[str] = ()
) -> list[Sighted]:
    """What is said in the articles that were read since then and after that row, and in these. In order."""
    query = f"""
        with wanted as (
            select article_id from raw.extractions where recorded_at >= $since and seq > $after
            union select unnest($articles::varchar[])
        ), {_SIGHTINGS}
        select
            article_id, seq, claim_id, statement as claim, wording, title as headline, speaker, outlet,
            seen_at as dated
        from seen order by seq
    """
    rows = db.rows(query, {"since": since, "after": after_seq, "articles": list(article_ids)})
    return [Sighted(article_id=row.pop("article_id"), seq=row.pop("seq"), said=Said(**row)) for row in rows]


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
            is_a_claim=not row["claim_id"].startswith(_WHOLE),
        )
        for row in db.rows(_STANDING)
    ]
