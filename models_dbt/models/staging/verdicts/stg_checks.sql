select
    seq,
    claim_id,
    audit,
    missing_atoms,
    {{ utc('recorded_at') }} as checked_at
from {{ source('scoring', 'checks') }}
