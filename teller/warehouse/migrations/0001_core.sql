-- Tables in `raw` are only ever appended to. Views in `live` give each thing as it stands now.
create schema live;
create sequence raw.seq;

-- Which dbt project, over which schema, the marts were last built from.
create table raw.mart_builds (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    project_hash varchar not null
);

-- A step that failed, so that the report can say so.
create table raw.incidents (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    step varchar not null,
    message varchar not null
);
