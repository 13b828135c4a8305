select
    seq,
    claim_id,
    ruling,
    editor,
    reason,
    {{ utc('recorded_at') }} as ruled_at
from {{ source('scoring', 'rulings') }}
