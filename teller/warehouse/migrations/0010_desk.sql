-- Each request from the desk's pages, once it has been carried out or refused.
create table raw.requests (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    request_id varchar not null,
    made_at timestamptz not null,
    kind varchar not null,
    made_by varchar not null,
    subject varchar not null,
    error varchar
);

-- 'sending' is written before a message leaves, and 'sent' or 'failed' after.
create table raw.deliveries (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    message_key varchar not null,
    channel varchar not null,
    subject varchar not null,
    state varchar not null,
    detail varchar
);

-- The same rows as before, found without sorting every one of them.
create or replace view live.verdicts as
select * from raw.verdicts where seq in (select max(seq) from raw.verdicts group by claim_id);

create or replace view live.checks as
select * from raw.checks where seq in (select max(seq) from raw.checks group by claim_id);
