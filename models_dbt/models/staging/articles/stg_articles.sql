select
    article_id,
    version_id,
    feed_id,
    publisher,
    title,
    url,
    {{ utc('published_at') }} as published_at,
    language,
    text,
    text_source,
    text_note,
    categories,
    skip_reason,
    versions,
    {{ utc('first_seen_at') }} as first_seen_at,
    {{ utc('version_seen_at') }} as version_seen_at
from {{ source('articles', 'articles') }}
