create table raw.claim_versions (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    claim_id varchar not null,
    claim varchar not null,
    checkworthiness double not null
);

create table raw.sightings (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    claim_id varchar not null,
    article_id varchar not null,
    version_id varchar not null,
    wording varchar not null,
    speaker varchar
);

create view live.sightings as
select
    sightings.claim_id, sightings.article_id, sightings.version_id, articles.publisher, sightings.wording,
    sightings.speaker, coalesce(articles.published_at, articles.first_seen_at) as seen_at
from raw.sightings as sightings
inner join live.articles as articles using (article_id, version_id);

create view live.claims as
with latest as (
    select
        *,
        min(recorded_at) over (partition by claim_id) as added_at
    from raw.claim_versions
    qualify seq = max(seq) over (partition by claim_id)
),

spread as (
    select
        claim_id, min(seen_at) as first_seen_at, max(seen_at) as last_seen_at,
        arg_min(publisher, seen_at) as publisher, count(distinct publisher) as outlets
    from live.sightings
    group by claim_id
)

select
    claim_id, claim, checkworthiness, added_at, publisher,
    coalesce(first_seen_at, added_at) as first_seen_at,
    coalesce(last_seen_at, added_at) as last_seen_at,
    coalesce(outlets, 0) as outlets,
    -- True once every article that carried the claim has been edited to drop it.
    spread.claim_id is null and claim_id in (select claim_id from raw.sightings) as withdrawn
from latest
left join spread using (claim_id);
