select
    rule_set_id,
    provenance,
    definition,
    {{ utc('recorded_at') }} as created_at
from {{ source('scoring', 'rule_sets') }}
