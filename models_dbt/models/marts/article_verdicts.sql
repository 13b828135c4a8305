with carried as (
    select distinct
        article_id,
        title,
        url,
        publisher,
        claim_id
    from {{ ref('stg_sightings') }}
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
        max(latest.risk) as highest_risk
    from carried
    inner join latest on carried.claim_id = latest.claim_id
    group by all
)

select * from counted
