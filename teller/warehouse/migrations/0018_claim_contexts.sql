-- The context that came with a claim that someone asked to have checked. A claim in a feed has its article's.
create table raw.claim_contexts (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    claim_id varchar not null,
    headline varchar,
    lead varchar,
    said_at timestamptz,
    place varchar,
    speaker varchar
);
