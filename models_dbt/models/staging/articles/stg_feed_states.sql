select
    feed_id,
    last_outcome,
    last_error,
    consecutive_failures,
    entries,
    timezone('UTC', last_attempt_at) as last_attempt_at,
    timezone('UTC', last_success_at) as last_success_at,
    timezone('UTC', last_new_article_at) as last_new_article_at,
    timezone('UTC', not_before) as waiting_until
from {{ source('articles', 'feed_states') }}
