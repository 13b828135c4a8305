-- An article, claim, file or request that a step failed on. A row with no cause says that it has since worked.
create table raw.failures (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    step varchar not null,
    item_id varchar not null,
    kind varchar not null,
    -- What people know it by: a headline, a claim's words or a path.
    item varchar not null,
    -- Stands for Teller's code and the item's content. When it changes, the item is tried again.
    attempt varchar not null,
    -- How many times that attempt has failed.
    tries integer not null,
    cause varchar
);
