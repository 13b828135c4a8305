with identities as not materialized (
    select * from {{ ref('stg_identities') }}
),

names as (
    select
        speaker_id,
        arg_max(name, (length(name), seq)) as speaker,
        arg_max(role, seq) as role
    from identities
    group by speaker_id
),

sightings as not materialized (
    select * from {{ ref('stg_sightings') }}
),

rulings as (
    select * from {{ ref('rulings') }}
    where is_current and ruling is not null
)

select
    names.speaker_id,
    names.speaker,
    names.role,
    identities.as_written,
    sightings.claim_id,
    claims.claim,
    sightings.article_id,
    sightings.publisher,
    sightings.url,
    placements.story_id,
    sightings.seen_at,
    rulings.ruling,
    rulings.editor as ruled_by,
    rulings.reason as ruling_reason,
    coalesce(sightings.seen_at = sightings.published_at, false) as is_dated
from identities
inner join names on identities.speaker_id = names.speaker_id
inner join sightings
    on identities.article_id = sightings.article_id and identities.as_written = sightings.speaker
inner join {{ ref('stg_claim_texts') }} as claims on sightings.claim_id = claims.claim_id
inner join {{ ref('stg_placements') }} as placements on sightings.article_id = placements.article_id
left join rulings on sightings.claim_id = rulings.claim_id
