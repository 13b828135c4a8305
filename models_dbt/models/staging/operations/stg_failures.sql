select
    step,
    kind,
    item_id,
    item,
    cause,
    {{ utc('first_failed_at') }} as first_failed_at,
    {{ utc('last_failed_at') }} as last_failed_at
from {{ source('failures', 'failures') }}
