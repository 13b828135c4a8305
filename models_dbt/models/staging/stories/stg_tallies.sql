select
    seq,
    story_id,
    article_id,
    about,
    value,
    words,
    sentence,
    {{ utc('written_at') }} as written_at
from {{ source('story_history', 'tallies') }}
