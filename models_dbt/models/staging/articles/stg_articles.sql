select
    article_id,
    version_id,
    feed_id,
    publisher,
    title,
    url,
    timezone('UTC', published_at) as published_at,
    language,
    text,
    text_source,
    text_note,
    categories,
    skip_reason,
    versions,
    timezone('UTC', first_seen_at) as first_seen_at,
    timezone('UTC', version_seen_at) as version_seen_at
from {{ source('articles', 'articles') }}
