select
    claim_id,
    audit,
    missing_atoms,
    timezone('UTC', recorded_at) as checked_at
from {{ source('desk', 'checks') }}
