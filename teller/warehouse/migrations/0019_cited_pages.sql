-- The documents that an article's text links to. Articles stored before this table have no row.
create table raw.article_links (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    article_id varchar not null,
    -- A feed's id, or 'page'.
    found_in varchar not null,
    links varchar[] not null
);

-- The claims of an article that was checked on request, and so has no sightings.
create table raw.requested_articles (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    article_id varchar not null,
    url varchar,
    claim_id varchar not null
);

-- What became of each link to a trusted host.
create table raw.cited_attempts (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    article_id varchar not null,
    link varchar not null,
    -- 'read', 'failed', 'waiting' or 'skipped'.
    state varchar not null,
    -- Why it was not read, or which part of it was not.
    cause varchar,
    -- When it may be tried again. Null for never.
    next_at timestamptz,
    -- Where its redirects ended.
    url varchar,
    document_ids varchar[] not null
);
