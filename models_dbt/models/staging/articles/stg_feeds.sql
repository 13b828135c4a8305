select
    feeds.feed_id,
    feeds.title,
    feeds.url,
    feeds.satire as is_satire
from {{ source('articles', 'feeds') }} as feeds
where feeds.feed_id not in (
    select pauses.feed_id from {{ ref('stg_feed_pauses') }} as pauses
    where pauses.is_paused
)
