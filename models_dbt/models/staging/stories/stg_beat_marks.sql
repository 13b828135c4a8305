select
    item_id,
    beats
from {{ source('stories', 'beat_marks') }}
