-- Every text that a model has written about a verdict, published or not.
create table raw.drafts (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    verdict_id varchar not null,
    -- Stands for the models and prompts. Drafts are kept for as long as it and the verdict stay the same.
    explainer varchar not null,
    model varchar not null,
    kind varchar not null,
    label varchar not null,
    text varchar,
    fault varchar,
    round integer not null,
    question varchar,
    asked_by varchar,
    is_repeat boolean not null,
    ratings struct(persuasiveness double, logic double, completeness double, conciseness double, agreement double),
    weakest varchar
);

-- Each refinement that has run its course.
create table raw.refinements (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    verdict_id varchar not null,
    explainer varchar not null
);

-- The advisor's 2·P(false) − 1. For a claim that it was trained on, this is out of fold.
create table raw.advice (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    claim_id varchar not null,
    advice double not null
);
