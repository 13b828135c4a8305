create table raw.feed_versions (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    feed_id varchar not null,
    url varchar not null,
    title varchar,
    satire boolean not null,
    removed boolean not null
);

create view live.feeds as
select feed_id, url, title, satire
from (select * from raw.feed_versions qualify seq = max(seq) over (partition by feed_id))
where not removed;

create table raw.article_versions (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    article_id varchar not null,
    version_id varchar not null,
    feed_id varchar not null,
    publisher varchar not null,
    title varchar not null,
    url varchar,
    published_at timestamptz,
    language varchar,
    text varchar not null,
    -- Why no claims are to be taken from it: 'language', 'old' or 'satire'. Null for most articles.
    skip_reason varchar
);

create view live.articles as
select
    article_id, version_id, feed_id, publisher, title, url, published_at, language, text, skip_reason,
    min(recorded_at) over (partition by article_id) as first_seen_at,
    recorded_at as version_seen_at
from raw.article_versions
qualify seq = max(seq) over (partition by article_id);
