select
    article_id,
    title,
    url,
    timezone('UTC', published_at) as published_at,
    language
from {{ source('articles', 'articles') }}
