select
    finding_id,
    kind,
    claim_id,
    story_id,
    summary,
    priority,
    proof,
    notice,
    ruled,
    holds,
    {{ utc('found_at') }} as found_at
from {{ source('stories', 'findings') }}
