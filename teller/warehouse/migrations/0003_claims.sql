-- A claim's text never changes: a reworded claim is another wording, and a corrected one another claim.
create table raw.claims (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    claim_id varchar not null,
    claim varchar not null,
    checkworthiness double not null
);

-- Each way in which a claim has been put, with the keys that find it again.
create table raw.wordings (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    claim_id varchar not null,
    wording varchar not null,
    wording_key varchar not null,
    buckets bigint[] not null
);

-- Each reading of an article for its claims. The latest stands, so an edit withdraws nothing until it is read.
create table raw.extractions (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    article_id varchar not null,
    -- 1 for the article's first reading, 2 for the next.
    reading integer not null,
    version_id varchar not null,
    skip_reason varchar
);

create table raw.sightings (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    claim_id varchar not null,
    article_id varchar not null,
    reading integer not null,
    -- The sentence as it stands alone, and as it was printed.
    statement varchar not null,
    wording varchar not null,
    speaker varchar,
    -- 'title', 'text' or 'summary'. The offsets are null once the page's text has displaced the summary.
    part varchar not null,
    start_offset integer,
    end_offset integer,
    seen_at timestamptz not null,
    -- The claim that this sentence made before the article was edited.
    replaces varchar
);

create table raw.set_aside (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    article_id varchar not null,
    reading integer not null,
    wording varchar not null,
    reason varchar not null,
    part varchar not null,
    start_offset integer not null,
    end_offset integer not null
);

create view live.extractions as
select article_id, reading, version_id, skip_reason
from raw.extractions
qualify seq = max(seq) over (partition by article_id);

create view live.sightings as
select
    sightings.claim_id, sightings.article_id, extractions.version_id, articles.publisher, sightings.wording,
    sightings.speaker, sightings.seen_at, articles.title, articles.url, sightings.statement, sightings.part,
    sightings.start_offset, sightings.end_offset
from raw.sightings as sightings
inner join live.extractions as extractions using (article_id, reading)
inner join live.articles as articles using (article_id);

create view live.set_aside as
select
    set_aside.article_id, articles.publisher, articles.title, articles.url, set_aside.wording, set_aside.reason,
    set_aside.part, set_aside.start_offset, set_aside.end_offset, set_aside.recorded_at as set_aside_at
from raw.set_aside as set_aside
inner join live.extractions using (article_id, reading)
inner join live.articles as articles using (article_id);

create view live.claims as
with spread as (
    select
        claim_id, min(seen_at) as first_seen_at, max(seen_at) as last_seen_at,
        first(publisher order by seen_at, publisher) as publisher, count(distinct publisher) as outlets
    from live.sightings
    group by claim_id
),

ever_seen as (
    select claim_id, arg_max(replaces, seq) as replaces
    from raw.sightings
    group by claim_id
)

select
    claims.claim_id, claim, checkworthiness, recorded_at as added_at, publisher,
    coalesce(first_seen_at, recorded_at) as first_seen_at,
    coalesce(last_seen_at, recorded_at) as last_seen_at,
    coalesce(outlets, 0) as outlets,
    -- True once every article that carried the claim has been edited to drop it.
    spread.claim_id is null and ever_seen.claim_id is not null as withdrawn,
    replaces
from raw.claims as claims
left join spread on claims.claim_id = spread.claim_id
left join ever_seen on claims.claim_id = ever_seen.claim_id;
