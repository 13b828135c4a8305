select
    article_id,
    publisher,
    title,
    url,
    wording,
    reason,
    part,
    start_offset,
    end_offset,
    {{ utc('set_aside_at') }} as set_aside_at
from {{ source('claims', 'set_aside') }}
