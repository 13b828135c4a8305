-- What is derived from `raw`, and kept only for speed. The writer brings it up to date as it commits.
create schema settled;

-- The last row of `raw` that settled.claims takes account of. With no mark, every claim is unsettled.
create table settled.mark (through_seq bigint not null);

create view live.unsettled_ids as
with mark as (
    select coalesce(max(through_seq), -1) as through_seq from settled.mark
),

articles as (
    select article_id from raw.extractions where seq > (from mark)
    union all
    select article_id from raw.article_versions
    where seq > (from mark) or site in (select site from raw.publishers where seq > (from mark))
)

select claim_id from raw.claims where seq > (from mark)
union
select claim_id from raw.verdicts where seq > (from mark)
union
select claim_id from raw.checks where seq > (from mark)
union
select claim_id from raw.sightings where seq > (from mark)
union
select claim_id from raw.sightings semi join articles using (article_id);

create view live.unsettled_claims as
with wanted as materialized (
    from live.unsettled_ids
),

ever_seen as materialized (
    select seq, claim_id, article_id, reading, seen_at, replaces from raw.sightings semi join wanted using (claim_id)
),

-- live.sightings has the same rows, but would work out every article to give these few.
readings as (
    select article_id, arg_max(reading, seq) as reading
    from raw.extractions semi join ever_seen using (article_id)
    group by article_id
),

outlets as (
    select article_id, arg_max_null(site, seq) as site, arg_max_null(publisher, seq) as publisher
    from raw.article_versions semi join ever_seen using (article_id)
    group by article_id
),

seen as materialized (
    select claim_id, seen_at, coalesce(name, publisher) as publisher
    from ever_seen
    inner join readings using (article_id, reading)
    inner join outlets using (article_id)
    left join (select site, arg_min(publisher, seq) as name from raw.publishers group by site) using (site)
),

spread as (
    select
        claim_id, min(seen_at) as first_seen_at, max(seen_at) as last_seen_at, min(publisher) as publisher,
        min(publisher) != max(publisher) as is_shared
    from seen
    group by claim_id
),

-- Most claims are in one outlet, and need no sorting or counting.
shared as (
    select claim_id, first(publisher order by seen_at, publisher) as publisher, count(distinct publisher) as outlets
    from seen
    where claim_id in (select claim_id from spread where is_shared)
    group by claim_id
),

sighted as (
    select claim_id, arg_max(replaces, seq) as replaces from ever_seen group by claim_id
),

decided as (
    select claim_id, max(seq) as verdict_seq, min(recorded_at) as first_decided_at, count(*) as verdicts
    from raw.verdicts semi join wanted using (claim_id)
    group by claim_id
),

checked as (
    select claim_id, max(seq) as check_seq from raw.checks semi join wanted using (claim_id) group by claim_id
)

select
    claims.claim_id, claim, checkworthiness, recorded_at as added_at,
    coalesce(shared.publisher, spread.publisher) as publisher,
    coalesce(first_seen_at, recorded_at) as first_seen_at,
    coalesce(last_seen_at, recorded_at) as last_seen_at,
    coalesce(shared.outlets, (spread.claim_id is not null)::bigint) as outlets,
    -- True once every article that carried the claim has been edited to drop it.
    sighted.claim_id is not null and spread.claim_id is null as withdrawn,
    replaces, verdict_seq, first_decided_at, coalesce(verdicts, 0) as verdicts, check_seq
from (from raw.claims semi join wanted using (claim_id)) as claims
left join spread on claims.claim_id = spread.claim_id
left join shared on claims.claim_id = shared.claim_id
left join sighted on claims.claim_id = sighted.claim_id
left join decided on claims.claim_id = decided.claim_id
left join checked on claims.claim_id = checked.claim_id;

create table settled.claims as from live.unsettled_claims;
insert into settled.mark values (nextval('raw.seq'));

create or replace view live.claims as from settled.claims;
