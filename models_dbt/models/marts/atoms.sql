with latest as (
    select * from {{ ref('int_latest_verdicts') }}
),

atoms as (
    select * from {{ ref('stg_atoms') }}
),

current_atoms as (
    select
        latest.claim_id,
        atoms.verdict_id,
        atoms.question,
        atoms.slot,
        atoms.passage_id,
        atoms.state,
        atoms.value,
        atoms.reason,
        atoms.used,
        atoms.question_version,
        atoms.scorer,
        atoms.recorded_at
    from latest
    inner join atoms on latest.verdict_id = atoms.verdict_id
)

select * from current_atoms
