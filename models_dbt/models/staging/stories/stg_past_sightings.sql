select
    seq,
    claim_id,
    article_id,
    replaces,
    {{ utc('recorded_at') }} as stored_at
from {{ source('story_history', 'sightings') }}
