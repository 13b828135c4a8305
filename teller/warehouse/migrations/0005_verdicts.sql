create table raw.rule_sets (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    rule_set_id varchar not null,
    provenance varchar not null,
    definition json not null
);

-- The same weights as `definition` holds, a row for each condition of each rule.
create table raw.rule_conditions (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    rule_set_id varchar not null,
    setting varchar not null,
    calibrated boolean not null,
    rule_id varchar not null,
    label varchar not null,
    rule_weight double not null,
    logic varchar not null,
    sentence varchar not null,
    question varchar not null,
    weight double not null,
    strongest boolean not null,
    centre double not null,
    scale double not null
);

create table raw.promotions (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    rule_set_id varchar not null,
    reason varchar not null,
    -- False for the shipped rules and for written stand-ins, which nobody at the desk chose.
    chosen boolean not null
);

create table raw.parts (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    part_id varchar not null,
    claims integer not null,
    prompts_asked integer not null,
    prompts_reused integer not null,
    seconds double not null
);

-- Each time a claim was looked at. A look that changes nothing adds a row here and no verdict.
create table raw.checks (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    claim_id varchar not null,
    inputs_hash varchar not null,
    every_atom boolean not null,
    audit boolean not null,
    missing_atoms integer not null
);

create table raw.verdicts (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    verdict_id varchar not null,
    claim_id varchar not null,
    rule_set_id varchar not null,
    setting varchar not null,
    status varchar not null,
    risk double not null,
    margin double not null,
    rule_id varchar,
    rule varchar not null,
    evidence_hash varchar not null,
    outcome_hash varchar not null
);

create table raw.atoms (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    verdict_id varchar not null,
    question varchar not null,
    question_version varchar not null,
    slot integer not null,
    passage_id varchar,
    state varchar not null,
    value double,
    reason varchar,
    used boolean not null,
    prompt_hash varchar,
    scorer varchar
);

create table raw.citations (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    verdict_id varchar not null,
    rank integer not null,
    passage_id varchar not null,
    stance varchar not null,
    similarity double not null
);

create table raw.explanations (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    verdict_id varchar not null,
    kind varchar not null,
    explanation varchar not null
);

create view live.checks as
select * from raw.checks qualify seq = max(seq) over (partition by claim_id);

create view live.verdicts as
select * from raw.verdicts qualify seq = max(seq) over (partition by claim_id);

-- An atom that was not asked at first gets a second row when it is filled in.
create view live.atoms as
select * from raw.atoms qualify seq = max(seq) over (partition by verdict_id, question, slot);
