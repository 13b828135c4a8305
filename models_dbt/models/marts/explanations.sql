with latest as (
    select * from {{ ref('int_latest_verdicts') }}
),

explanations as not materialized (
    select * from {{ ref('stg_explanations') }}
),

standing as (
    select * from explanations
    where kind = 'rule'
    union all
    select * from explanations
    where kind <> 'rule'
    -- An empty text withdraws the one before.
    qualify seq = max(seq) over (partition by verdict_id, kind) and explanation <> ''
),

current_explanations as (
    select
        latest.claim_id,
        standing.verdict_id,
        standing.kind,
        standing.explanation,
        standing.kind <> 'rule' as is_generated,
        standing.looked_up
    from latest
    inner join standing on latest.verdict_id = standing.verdict_id
)

select * from current_explanations
