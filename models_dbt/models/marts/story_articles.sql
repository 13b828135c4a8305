with placements as not materialized (
    select * from {{ ref('stg_placements') }}
),

articles as not materialized (
    select * from {{ ref('articles') }}
)

select
    placements.story_id,
    placements.article_id,
    articles.publisher,
    articles.title,
    articles.url,
    placements.published_at,
    coalesce(placements.voice, articles.publisher) as voice,
    coalesce(placements.published_at = articles.published_at, false) as is_dated
from placements
inner join articles on placements.article_id = articles.article_id
