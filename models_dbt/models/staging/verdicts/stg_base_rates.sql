select
    seq,
    base_rate,
    setting,
    spot_checks,
    ruled_false,
    {{ utc('recorded_at') }} as set_at
from {{ source('scoring', 'base_rates') }}
