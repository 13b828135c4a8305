with drafts as (
    select * from {{ ref('stg_drafts') }}
),

verdicts as (
    select * from {{ ref('stg_verdicts') }}
),

described as (
    select
        verdicts.claim_id,
        drafts.verdict_id,
        drafts.seq as draft,
        drafts.kind,
        drafts.round,
        drafts.label,
        drafts.text,
        drafts.fault,
        drafts.question,
        drafts.asked_by,
        drafts.is_repeat,
        drafts.ratings,
        drafts.weakest,
        drafts.model,
        drafts.written_at,
        drafts.looked_up
    from drafts
    inner join verdicts on drafts.verdict_id = verdicts.verdict_id
)

select * from described
