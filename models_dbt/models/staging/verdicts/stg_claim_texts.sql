select
    claim_id,
    claim,
    {{ utc('recorded_at') }} as added_at
from {{ source('scoring', 'claims') }}
