with claims as (
    select * from {{ ref('stg_claims') }}
),

decided as (
    select * from {{ ref('stg_verdicts') }}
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
        decided.status,
        decided.risk,
        rulings.ruling,
        if(rulings.ruling is null, null, rulings.editor) as ruled_by,
        if(rulings.ruling is null, null, rulings.reason) as ruling_reason,
        decided.rule,
        decided.rule_id,
        decided.rule_set_id,
        decided.setting,
        claims.publisher,
        claims.outlets,
        claims.checkworthiness,
        claims.withdrawn as is_withdrawn,
        checks.audit as is_audit,
        checks.missing_atoms,
        claims.first_seen_at,
        claims.last_seen_at,
        decided.decided_at,
        decided.verdict_id,
        claims.first_decided_at,
        decided.flip
    from claims
    inner join decided on claims.verdict_seq = decided.seq
    left join checks on claims.check_seq = checks.seq
    left join rulings on claims.claim_id = rulings.claim_id
)

select * from verdicts
