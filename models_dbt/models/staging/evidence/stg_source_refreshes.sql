select
    seq,
    origin_id,
    error,
    timezone('UTC', recorded_at) as refreshed_at
from {{ source('evidence', 'source_refreshes') }}
