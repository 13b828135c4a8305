with claims as (
    select * from {{ ref('stg_claims') }}
),

latest as (
    select * from {{ ref('int_latest_verdicts') }}
),

checks as (
    select * from {{ ref('stg_checks') }}
),

rulings as (
    select * from {{ ref('stg_rulings') }}
    qualify seq = max(seq) over (partition by claim_id)
),

verdicts as (
    select
        claims.claim_id,
        claims.claim,
        latest.status,
        latest.risk,
        rulings.ruling,
        if(rulings.ruling is null, null, rulings.editor) as ruled_by,
        if(rulings.ruling is null, null, rulings.reason) as ruling_reason,
        latest.rule,
        latest.rule_id,
        latest.rule_set_id,
        latest.setting,
        claims.publisher,
        claims.outlets,
        claims.checkworthiness,
        claims.withdrawn as is_withdrawn,
        checks.audit as is_audit,
        checks.missing_atoms,
        claims.first_seen_at,
        claims.last_seen_at,
        latest.decided_at,
        latest.verdict_id,
        latest.first_decided_at,
        latest.flip
    from claims
    inner join latest on claims.claim_id = latest.claim_id
    left join checks on claims.claim_id = checks.claim_id
    left join rulings on claims.claim_id = rulings.claim_id
)

select * from verdicts
