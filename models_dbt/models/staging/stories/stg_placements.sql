select
    article_id,
    story_id,
    voice,
    {{ utc('published_at') }} as published_at
from {{ source('stories', 'placements') }}
