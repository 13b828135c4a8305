-- Each version of an article, in its story. An article never leaves the story that it was first placed in.
create table raw.placements (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    article_id varchar not null,
    version_id varchar not null,
    story_id varchar not null,
    -- The agency or outlet whose text it carries. Null for an outlet's own reporting.
    voice varchar,
    published_at timestamptz not null
);

-- Each time a story's accounts were compared, with the last placement that was among them.
create table raw.comparisons (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    story_id varchar not null,
    through_seq bigint not null
);

-- Where another outlet's account of a story states a claim in its own words.
create table raw.echoes (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    claim_id varchar not null,
    article_id varchar not null,
    version_id varchar not null,
    sentence varchar not null
);

-- The points of a story's running counts.
create table raw.tallies (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    story_id varchar not null,
    article_id varchar not null,
    about varchar not null,
    value double not null,
    words varchar not null,
    sentence varchar not null,
    written_at timestamptz not null
);

-- Who a speaker is, as an article names or describes them. The latest stands.
create table raw.identities (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    article_id varchar not null,
    as_written varchar not null,
    speaker_id varchar not null,
    name varchar not null,
    role varchar
);

-- Each sighting that was found to repeat a claim ruled false or misleading, the best match first. For a short
-- article that was read whole, claim_id stands for its words.
create table raw.repeats (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    claim_id varchar not null,
    article_id varchar not null,
    ruled_id varchar not null
);

-- Every sighting, ruling and fact-check up to this row has been searched for repeats.
create table raw.repeat_searches (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    through_seq bigint not null
);

-- Each state of a repeat, discrepancy or correction. The other kinds of finding are verdicts.
create table raw.findings (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    finding_id varchar not null,
    kind varchar not null,
    claim_id varchar,
    story_id varchar not null,
    summary varchar not null,
    priority double not null,
    proof struct(
        side varchar, article_id varchar, outlet varchar, title varchar, url varchar, sentence varchar,
        words varchar, written_at timestamp
    )[] not null,
    notice varchar,
    ruled struct(
        ruled_id varchar, claim varchar, claim_id varchar, ruled_by varchar, rating varchar, reason varchar,
        url varchar, ruled_at timestamp
    ),
    -- False once the articles or the ruling no longer bear it out.
    holds boolean not null
);

-- 'dismissed' or 'not_the_same'. A null decision restores the finding.
create table raw.dismissals (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    finding_id varchar not null,
    decision varchar,
    editor varchar not null,
    reason varchar
);

-- The beats of a claim or a finding, under the settings that `recipe` stands for. The latest stands.
create table raw.beat_marks (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    item_id varchar not null,
    recipe varchar not null,
    beats struct(beat varchar, reason varchar)[] not null
);
