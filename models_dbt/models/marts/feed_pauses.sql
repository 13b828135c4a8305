select
    feed_id,
    title,
    regexp_replace(url, '^(https?://)[^/?#]*@', '\1') as url,
    is_paused,
    changed_at
from {{ ref('stg_feed_pauses') }}
