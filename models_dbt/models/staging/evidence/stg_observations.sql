select
    seq,
    series_id,
    period,
    frequency,
    period_start,
    period_end,
    value,
    flag,
    {{ utc('published_at') }} as published_at,
    {{ utc('recorded_at') }} as recorded_at
from {{ source('evidence', 'observations') }}
