select
    claim_id,
    claim,
    checkworthiness,
    publisher,
    outlets,
    withdrawn,
    replaces,
    {{ utc('added_at') }} as added_at,
    {{ utc('first_seen_at') }} as first_seen_at,
    {{ utc('last_seen_at') }} as last_seen_at
from {{ source('desk', 'claims') }}
