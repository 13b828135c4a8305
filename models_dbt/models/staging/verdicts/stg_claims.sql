select
    claim_id,
    claim,
    checkworthiness,
    publisher,
    outlets,
    withdrawn,
    speaker,
    replaces,
    replaced_by,
    verdicts,
    verdict_seq,
    check_seq,
    {{ utc('first_decided_at') }} as first_decided_at,
    {{ utc('added_at') }} as added_at,
    {{ utc('first_seen_at') }} as first_seen_at,
    {{ utc('last_seen_at') }} as last_seen_at
from {{ source('desk', 'claims') }}
