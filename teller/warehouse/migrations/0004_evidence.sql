-- A source is a name; each of its origins is one place that it is read from, such as a folder.
create table raw.origin_versions (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    origin_id varchar not null,
    source varchar not null,
    kind varchar not null,
    options json not null,
    removed boolean not null
);

create table raw.source_refreshes (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    origin_id varchar not null,
    added integer not null,
    withdrawn integer not null,
    next_cursor varchar,
    error varchar
);

-- What each origin holds under each of its keys. A null document is a withdrawal.
create table raw.holdings (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    origin_id varchar not null,
    key varchar not null,
    document_id varchar
);

-- A document's id is a hash of its content, so an edited document is another row and a quote never moves.
create table raw.documents (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    document_id varchar not null,
    source varchar not null,
    title varchar,
    url varchar,
    published_at timestamptz,
    text varchar not null
);

create table raw.passages (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    passage_id varchar not null,
    document_id varchar not null,
    start_offset integer not null,
    text varchar not null
);

create view live.origins as
select origin_id, source, kind, options
from (select * from raw.origin_versions qualify seq = max(seq) over (partition by origin_id))
where not removed;

create view live.holdings as
select source, origin_id, key, document_id
from (select * from raw.holdings qualify seq = max(seq) over (partition by origin_id, key))
inner join live.origins using (origin_id)
where document_id is not null;

create view live.passages as
select passage_id, document_id, source, passages.text, title, url, published_at, start_offset
from raw.passages as passages
inner join raw.documents using (document_id)
where document_id in (select document_id from live.holdings);
