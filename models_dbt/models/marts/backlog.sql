with claims as (
    select * from {{ ref('stg_claims') }}
),

verdicts as (
    select * from {{ ref('stg_verdicts') }}
),

waiting as (
    select
        claims.claim_id,
        claims.claim,
        claims.checkworthiness,
        claims.outlets,
        claims.added_at as waiting_since
    from claims
    anti join verdicts on claims.claim_id = verdicts.claim_id
    where claims.outlets > 0
)

select * from waiting
