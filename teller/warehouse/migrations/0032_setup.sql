-- A feed is paused while its latest row here says so.
create table raw.feed_pauses (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    feed_id varchar not null,
    paused boolean not null
);

-- What a request from the desk's pages did to each feed, source or setting.
create table raw.changes (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    request_id varchar not null,
    item varchar not null,
    outcome varchar not null,
    old_value varchar,
    new_value varchar,
    note varchar,
    -- The values and the note may name recipients, so no mart has them.
    is_private boolean not null
);
