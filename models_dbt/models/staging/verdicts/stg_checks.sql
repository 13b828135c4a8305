select
    claim_id,
    audit,
    missing_atoms,
    {{ utc('recorded_at') }} as checked_at
from {{ source('desk', 'checks') }}
