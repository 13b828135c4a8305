select
    seq,
    rule_set_id,
    reason,
    {{ utc('recorded_at') }} as promoted_at
from {{ source('scoring', 'promotions') }}
