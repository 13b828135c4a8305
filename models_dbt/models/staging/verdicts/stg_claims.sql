select
    claim_id,
    claim,
    checkworthiness,
    publisher,
    outlets,
    withdrawn,
    replaces,
    timezone('UTC', added_at) as added_at,
    timezone('UTC', first_seen_at) as first_seen_at,
    timezone('UTC', last_seen_at) as last_seen_at
from {{ source('desk', 'claims') }}
