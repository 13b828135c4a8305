with claims as (
    select * from {{ ref('stg_claims') }}
),

failed as (
    select item_id from {{ ref('stg_failures') }}
    where step = 'score'
),

waiting as (
    select
        claim_id,
        claim,
        checkworthiness,
        outlets,
        added_at as waiting_since
    from claims
    where outlets > 0 and verdicts = 0 and claim_id not in (select failed.item_id from failed)
)

select * from waiting
