select
    seq,
    origin_id,
    error,
    {{ utc('recorded_at') }} as refreshed_at
from {{ source('evidence', 'source_refreshes') }}
