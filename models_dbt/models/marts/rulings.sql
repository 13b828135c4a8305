with rulings as (
    select * from {{ ref('stg_rulings') }}
),

claims as (
    select * from {{ ref('stg_claim_texts') }}
),

described as (
    select
        rulings.claim_id,
        claims.claim,
        rulings.ruling,
        rulings.editor,
        rulings.reason,
        rulings.ruled_at,
        rulings.seq = max(rulings.seq) over (partition by rulings.claim_id) as is_current
    from rulings
    inner join claims on rulings.claim_id = claims.claim_id
)

select * from described
