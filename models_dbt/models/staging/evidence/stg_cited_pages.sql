select
    article_id,
    link,
    state,
    cause,
    url,
    {{ utc('tried_at') }} as tried_at
from {{ source('trusted', 'cited_pages') }}
