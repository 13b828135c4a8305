select
    seq,
    claim_id,
    ruling,
    editor,
    reason,
    timezone('UTC', recorded_at) as ruled_at
from {{ source('scoring', 'rulings') }}
