select
    feed_id,
    outcome,
    {{ utc('recorded_at') }} as polled_at
from {{ source('operations', 'fetch_attempts') }}
