select
    claim_id,
    article_id,
    publisher,
    title,
    url,
    speaker,
    wording,
    part,
    start_offset,
    end_offset,
    {{ utc('seen_at') }} as seen_at,
    {{ utc('published_at') }} as published_at
from {{ source('claims', 'sightings') }}
