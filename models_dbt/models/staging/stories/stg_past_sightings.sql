select
    seq,
    claim_id,
    article_id,
    {{ utc('recorded_at') }} as stored_at
from {{ source('story_history', 'sightings') }}
