select
    claim_id,
    article_id,
    publisher,
    title,
    url,
    speaker,
    wording,
    is_edited,
    replaces,
    replaced_by,
    new_wording,
    {{ utc('seen_at') }} as seen_at,
    {{ utc('published_at') }} as published_at,
    {{ utc('last_read_at') }} as last_read_at,
    {{ utc('ended_at') }} as ended_at
from {{ source('claims', 'sighting_history') }}
