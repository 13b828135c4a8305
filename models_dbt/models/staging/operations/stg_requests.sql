select
    request_id,
    kind,
    made_by,
    subject,
    error,
    {{ utc('made_at') }} as made_at,
    {{ utc('recorded_at') }} as done_at
from {{ source('operations', 'requests') }}
