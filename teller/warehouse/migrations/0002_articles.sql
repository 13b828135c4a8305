create table raw.feed_versions (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    feed_id varchar not null,
    -- An http(s) address, or the absolute path of a local file.
    url varchar not null,
    title varchar,
    satire boolean not null,
    removed boolean not null,
    -- True when the operator typed the host, which may then be a private one.
    typed boolean not null default true
);

create view live.feeds as
select feed_id, url, title, satire, typed
from (select * from raw.feed_versions qualify seq = max(seq) over (partition by feed_id))
where not removed;

create table raw.fetch_attempts (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    feed_id varchar not null,
    url varchar not null,
    -- 'ok', 'unchanged' (HTTP 304) or 'error'.
    outcome varchar not null,
    http_status integer,
    error varchar,
    seconds double not null,
    entries integer,
    new_articles integer not null,
    edited_articles integer not null,
    etag varchar,
    last_modified varchar,
    -- Set by Retry-After or by backing off.
    not_before timestamptz
);

create view live.feed_states as
with marked as (
    select
        *,
        max(seq) filter (outcome <> 'error') over (partition by feed_id) as success_seq
    from raw.fetch_attempts
)

select
    feed_id,
    arg_max(recorded_at, seq) as last_attempt_at,
    arg_max(outcome, seq) as last_outcome,
    arg_max_null(error, seq) as last_error,
    arg_max_null(not_before, seq) as not_before,
    arg_max(recorded_at, seq) filter (outcome <> 'error') as last_success_at,
    count(*) filter (seq > coalesce(success_seq, 0)) as consecutive_failures,
    arg_max(recorded_at, seq) filter (outcome = 'ok') as last_read_at,
    arg_max(recorded_at, seq) filter (new_articles > 0) as last_new_article_at,
    arg_max_null(entries, seq) filter (outcome = 'ok') as entries,
    arg_max_null(etag, seq) filter (outcome = 'ok') as etag,
    arg_max_null(last_modified, seq) filter (outcome = 'ok') as last_modified
from marked
group by feed_id;

-- Each form in which a feed has listed an article. The keys recognise the article when it comes again.
create table raw.listings (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    feed_id varchar not null,
    article_id varchar not null,
    guid_key varchar,
    link_key varchar,
    title_key varchar not null,
    text_key varchar,
    published_at timestamptz
);

-- The name that each site goes by, fixed when it is first met so that all its feeds agree.
create table raw.publishers (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    site varchar not null,
    publisher varchar not null
);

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
    skip_reason varchar,
    categories varchar[] not null default [],
    -- 'page', 'feed' (the whole text, from the feed) or 'summary'.
    text_source varchar not null default 'summary',
    -- Why the text is only the summary.
    text_note varchar,
    site varchar
);

create table raw.page_attempts (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    article_id varchar not null,
    url varchar not null,
    -- 'ok', 'error', or 'postponed' when the poll's time for pages ran out first.
    outcome varchar not null,
    error varchar,
    -- When to read it again: after a passing failure, or to look for edits. Null for never.
    next_at timestamptz
);

create view live.articles as
with names as (
    select site, arg_min(publisher, seq) as name
    from raw.publishers
    group by site
),

marks as (
    select feed_id, arg_max(satire, seq) as satire
    from raw.feed_versions
    group by feed_id
),

pages as (
    select article_id, arg_max_null(error, seq) as error
    from raw.page_attempts
    group by article_id
)

select
    article_id, version_id, feed_id, coalesce(names.name, publisher) as publisher, title, url, published_at,
    language, text,
    -- A feed may be marked as satire after its articles were stored.
    case when marks.satire then 'satire' else skip_reason end as skip_reason,
    min(recorded_at) over (partition by article_id) as first_seen_at,
    recorded_at as version_seen_at,
    categories, text_source,
    case when text_source = 'summary' then coalesce(pages.error, text_note) end as text_note,
    site,
    count(*) over (partition by article_id) as versions
from raw.article_versions
left join names using (site)
left join marks using (feed_id)
left join pages using (article_id)
qualify seq = max(seq) over (partition by article_id);
