select
    feeds.feed_id,
    feeds.title,
    feeds.url,
    pauses.paused as is_paused,
    {{ utc('pauses.recorded_at') }} as changed_at
from {{ source('setup', 'feed_pauses') }} as pauses
inner join {{ source('articles', 'feeds') }} as feeds on pauses.feed_id = feeds.feed_id
qualify pauses.seq = max(pauses.seq) over (partition by pauses.feed_id)
