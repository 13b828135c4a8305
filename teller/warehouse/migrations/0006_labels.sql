-- A null ruling is an undo: it leaves the claim with none.
create table raw.rulings (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    claim_id varchar not null,
    ruling varchar,
    editor varchar,
    reason varchar
);

create table raw.imported_labels (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    claim_id varchar not null,
    label varchar not null,
    labelled_at timestamptz,
    file varchar not null
);

create table raw.retrainings (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    inputs_hash varchar not null,
    outcome varchar not null,
    detail varchar not null,
    labels integer not null,
    rule_set_id varchar
);

create view live.rulings as
select claim_id, ruling, editor, reason, recorded_at as ruled_at
from (select * from raw.rulings qualify seq = max(seq) over (partition by claim_id))
where ruling is not null;

-- An editor outranks a file, and a ruling of misleading or dismissed leaves the claim with no label.
create view live.labels as
select claim_id, ruling as label, ruled_at as labelled_at
from live.rulings
where ruling in ('true', 'false')
union all
select claim_id, arg_max(label, seq), arg_max(coalesce(labelled_at, recorded_at), seq)
from raw.imported_labels
where claim_id not in (select claim_id from live.rulings)
group by claim_id;
