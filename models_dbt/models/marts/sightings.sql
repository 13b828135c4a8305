with sightings as not materialized (
    select * from {{ ref('stg_sightings') }}
),

claims as not materialized (
    select * from {{ ref('stg_claims') }}
),

ordered as (
    select
        sightings.* exclude (published_at), -- noqa: RF02
        -- The earliest sighting may be one that an edit has ended.
        (sightings.seen_at, sightings.publisher) = (claims.first_seen_at, claims.publisher)
        and row_number() over (
            partition by sightings.claim_id
            order by sightings.seen_at, sightings.publisher, sightings.article_id
        ) = 1 as is_first,
        coalesce(sightings.seen_at = sightings.published_at, false) as is_dated
    from sightings
    left join claims on sightings.claim_id = claims.claim_id
)

select * from ordered
