with latest as (
    select * from {{ ref('int_latest_verdicts') }}
),

explanations as (
    select * from {{ ref('stg_explanations') }}
),

current_explanations as (
    select
        latest.claim_id,
        explanations.verdict_id,
        explanations.kind,
        explanations.explanation
    from latest
    inner join explanations on latest.verdict_id = explanations.verdict_id
)

select * from current_explanations
