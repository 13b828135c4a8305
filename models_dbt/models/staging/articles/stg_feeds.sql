select
    feed_id,
    title,
    url,
    satire as is_satire
from {{ source('articles', 'feeds') }}
