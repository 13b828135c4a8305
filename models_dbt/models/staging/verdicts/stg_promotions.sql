select
    seq,
    rule_set_id,
    reason,
    timezone('UTC', recorded_at) as promoted_at
from {{ source('scoring', 'promotions') }}
