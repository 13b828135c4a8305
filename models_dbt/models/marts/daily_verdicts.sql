with claims as (
    select * from {{ ref('stg_claims') }}
    where outlets > 0 or withdrawn
),

dated as (
    select
        *,
        {{ desk_day('decided_at') }} as day
    from {{ ref('stg_verdicts') }}
),

first_days as (
    select *
    from dated
    qualify row_number() over (partition by claim_id order by day asc, seq desc) = 1
),

counted as (
    select
        first_days.day,
        first_days.status,
        count(*) as claims,
        count(*) filter (where first_days.setting = 'evidence') as with_evidence,
        avg(first_days.risk) as mean_risk
    from first_days
    inner join claims on first_days.claim_id = claims.claim_id
    group by all
)

select * from counted
