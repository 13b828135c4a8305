select
    feed_id,
    last_outcome,
    last_error,
    consecutive_failures,
    entries,
    {{ utc('last_attempt_at') }} as last_attempt_at,
    {{ utc('last_success_at') }} as last_success_at,
    {{ utc('last_new_article_at') }} as last_new_article_at,
    {{ utc('not_before') }} as waiting_until
from {{ source('articles', 'feed_states') }}
