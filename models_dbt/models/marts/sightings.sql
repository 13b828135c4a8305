with sightings as (
    select * from {{ ref('stg_sightings') }}
),

ordered as (
    select
        *,
        row_number() over (partition by claim_id order by seen_at, publisher, article_id) = 1 as is_first
    from sightings
)

select * from ordered
