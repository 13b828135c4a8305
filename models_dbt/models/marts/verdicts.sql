with claims as not materialized (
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

opposed as (
    select * from {{ ref('int_opposed_verdicts') }}
),

newest as (
    select max(last_seen_at) as seen_at from claims
    where outlets > 0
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
        decided.flip,
        decided.conflict,
        decided.conflict_in_words,
        checks.headline,
        checks.said_at,
        if(claims.publisher is null, checks.speaker, claims.speaker) as speaker,
        case
            when if(claims.publisher is null, checks.speaker, claims.speaker) is not null then 'speaker'
            when claims.publisher is not null then 'outlet'
        end as status_is_about,
        coalesce(decided.rule_risk, decided.risk) as rule_risk,
        decided.base_rate,
        opposed.verdict_id is not null as is_opposed,
        decided.calculation,
        claims.replaces,
        claims.replaced_by
    from claims
    inner join decided on claims.verdict_seq = decided.seq
    left join checks on claims.check_seq = checks.seq
    left join rulings on claims.claim_id = rulings.claim_id
    left join opposed on decided.verdict_id = opposed.verdict_id
),

weighed as (
    select
        verdicts.*,
        case
            when verdicts.status = 'contradicted' and verdicts.conflict is not null then 5
            when verdicts.status = 'disputed' and verdicts.conflict is not null then 4
            when verdicts.status in ('contradicted', 'disputed') then 3
            when verdicts.is_opposed then 2
            when verdicts.status = 'unverified' then 1
            else 0
        end as band,
        1 - 1 / (greatest(verdicts.outlets, 1) + 1) as reach,
        pow(0.5, greatest(0, epoch(newest.seen_at - verdicts.last_seen_at)) / 86400 / 3) as freshness,
        -- Triage rules read tone and publisher, so their risk never counts.
        if(verdicts.is_opposed and verdicts.setting = 'evidence', verdicts.rule_risk, 1) as sureness
    from verdicts
    cross join newest
),

ranked as (
    select
        * exclude (band, reach, freshness, sureness, replaces, replaced_by),
        case
            -- Under 5, so that a ruling never sets off the alert for contradicted claims.
            when ruling in ('false', 'misleading') and outlets > 0 then 4 + reach * freshness
            when ruling is not null or is_withdrawn then 0
            else band + checkworthiness * reach * freshness * sureness
        end as priority,
        replaces,
        replaced_by
    from weighed
)

select * from ranked
