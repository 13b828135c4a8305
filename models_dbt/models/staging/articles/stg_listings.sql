select
    feed_id,
    article_id,
    {{ utc('published_at') }} as published_at,
    {{ utc('recorded_at') }} as listed_at
from {{ source('polls', 'listings') }}
