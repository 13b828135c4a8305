select
    step,
    kind,
    item_id,
    item,
    cause,
    first_failed_at,
    last_failed_at
from {{ ref('stg_failures') }}
