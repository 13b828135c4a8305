select
    seq,
    claim_id,
    audit,
    missing_atoms,
    headline,
    speaker,
    {{ utc('said_at') }} as said_at,
    {{ utc('recorded_at') }} as checked_at
from {{ source('scoring', 'checks') }}
