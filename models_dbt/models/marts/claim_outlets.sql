with carried as (
    select
        claim_id,
        article_id,
        wording,
        false as in_other_words
    from {{ ref('stg_sightings') }}
    union all
    select
        claim_id,
        article_id,
        sentence as wording,
        true as in_other_words
    from {{ ref('stg_echoes') }}
),

articles as not materialized (
    select * from {{ ref('articles') }}
),

placements as not materialized (
    select * from {{ ref('stg_placements') }}
)

select
    carried.claim_id,
    articles.publisher,
    coalesce(placements.voice, articles.publisher) as voice,
    carried.in_other_words,
    carried.wording,
    carried.article_id,
    articles.url,
    placements.story_id,
    coalesce(placements.published_at, articles.first_seen_at) as published_at,
    stories.outlets as story_outlets,
    coalesce(placements.published_at = articles.published_at, false) as is_dated
from carried
inner join articles on carried.article_id = articles.article_id
left join placements on carried.article_id = placements.article_id
left join {{ ref('stories') }} as stories on placements.story_id = stories.story_id
qualify row_number() over (
    partition by carried.claim_id, articles.publisher
    order by carried.in_other_words, placements.published_at, carried.article_id
) = 1
