-- The smallest change of answers that would change the status, in words.
alter table raw.verdicts add column flip varchar;

-- Set for a label taken from a fact-check: its claim is scored on what was published before this.
alter table raw.imported_labels add column evidence_before timestamptz;

create table raw.data_checks (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    -- 'training', 'daily' (ingestion and scoring) or 'marts' (dbt's tests).
    suite varchar not null,
    failures varchar[] not null
);
