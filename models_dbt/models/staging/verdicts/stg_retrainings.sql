select
    seq,
    outcome,
    detail,
    rule_set_id
from {{ source('scoring', 'retrainings') }}
