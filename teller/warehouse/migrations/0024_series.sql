-- A series is one measure of one place. Its id is a hash of its source and these names.
create table raw.series (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    series_id varchar not null,
    measure_id varchar not null,
    source varchar not null,
    title varchar not null,
    labels varchar[] not null,
    headings varchar[] not null,
    place varchar,
    unit varchar,
    url varchar
);

-- A table of figures is a document with no passages. Its series can be cited while a source holds it.
create table raw.table_series (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    document_id varchar not null,
    series_ids varchar[] not null
);

-- A row for each vintage of a figure. A null value says that the source no longer gives it.
create table raw.observations (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    series_id varchar not null,
    period varchar not null,
    frequency varchar not null,
    period_start date not null,
    period_end date not null,
    value double,
    flag varchar,
    published_at timestamptz
);

-- The sum behind a verdict, the series that it read, and how their figures have been revised.
alter table raw.verdicts add column calculation json;
alter table raw.verdicts add column series_ids varchar[];
alter table raw.verdicts add column revision varchar;
