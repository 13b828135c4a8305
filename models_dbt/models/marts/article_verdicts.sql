with carried as (
    select
        article_id,
        title,
        url,
        publisher,
        claim_id,
        bool_or(speaker is null) as is_own
    from {{ ref('stg_sightings') }}
    group by all
),

latest as (
    select * from {{ ref('int_latest_verdicts') }}
),

counted as (
    select
        carried.article_id,
        carried.title,
        carried.url,
        carried.publisher,
        count(*) as claims,
        count(*) filter (where latest.status = 'supported') as supported,
        count(*) filter (where latest.status = 'contradicted') as contradicted,
        count(*) filter (where latest.status = 'disputed') as disputed,
        count(*) filter (where latest.status = 'unverified') as unverified,
        max(latest.risk) as highest_risk,
        count(*) filter (where carried.is_own) as own_claims,
        count(*) filter (where latest.status = 'contradicted' and carried.is_own) as own_contradicted,
        count(*) filter (where latest.status = 'disputed' and carried.is_own) as own_disputed
    from carried
    inner join latest on carried.claim_id = latest.claim_id
    group by all
)

select * from counted
