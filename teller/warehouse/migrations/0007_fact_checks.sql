-- Set for a fact-check. `wording` is the checker's own rating, and `rating` is true, false, mixed or unknown.
alter table raw.documents add column review struct(claim varchar, checker varchar, wording varchar, rating varchar);

create or replace view live.passages as
select passage_id, document_id, source, passages.text, title, url, published_at, review, start_offset
from raw.passages as passages
inner join raw.documents using (document_id)
where document_id in (select document_id from live.holdings);

alter table raw.citations add column relevance double;
alter table raw.citations add column note varchar;
alter table raw.citations add column figures struct(claimed varchar, stated varchar, agrees boolean)[];

-- The state of the indexes, and what the first stage of retrieval found in them.
alter table raw.checks add column evidence_version varchar;
alter table raw.checks add column shortlist_hash varchar;

-- Each state of the indexes that was found to change nothing more for any recent claim.
create table raw.sweeps (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    evidence_version varchar not null
);

create table raw.look_ups (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    claim_id varchar not null,
    kind varchar not null,
    documents integer not null
);
