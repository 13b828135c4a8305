with claims as (
    select * from {{ ref('stg_claims') }}
),

waiting as (
    select
        claim_id,
        claim,
        checkworthiness,
        outlets,
        added_at as waiting_since
    from claims
    where outlets > 0 and verdicts = 0
)

select * from waiting
