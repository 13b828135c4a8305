with claims as (
    select
        claim_id,
        verdicts,
        verdict_seq
    from {{ ref('stg_claims') }}
    where outlets > 0 or withdrawn
),

verdicts as not materialized (
    select * from {{ ref('stg_verdicts') }}
),

rescored as (
    select verdicts.seq
    from verdicts
    semi join claims on verdicts.claim_id = claims.claim_id and claims.verdicts > 1
    qualify row_number() over (
        partition by verdicts.claim_id order by {{ desk_day('verdicts.decided_at') }} asc, verdicts.seq desc
    ) = 1
),

first_days as (
    select seq from rescored
    union all
    select verdict_seq as seq from claims
    where verdicts = 1
),

-- Every zone's day starts on a quarter hour, and converting a million times would take a second.
quarters as (
    select
        time_bucket(interval 15 minute, verdicts.decided_at) as quarter,
        verdicts.status,
        count(*) as claims,
        count(*) filter (where verdicts.setting = 'evidence') as with_evidence,
        sum(verdicts.risk) as risk,
        sum(coalesce(verdicts.rule_risk, verdicts.risk)) as rule_risk
    from verdicts
    semi join first_days on verdicts.seq = first_days.seq
    group by all
),

counted as (
    select
        {{ desk_day('quarter') }} as day,
        status,
        cast(sum(claims) as bigint) as claims,
        cast(sum(with_evidence) as bigint) as with_evidence,
        sum(risk) / sum(claims) as mean_risk,
        sum(rule_risk) / sum(claims) as mean_rule_risk
    from quarters
    group by all
)

select * from counted
