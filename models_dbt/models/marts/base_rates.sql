select
    set_at,
    base_rate,
    setting,
    spot_checks,
    ruled_false,
    seq = max(seq) over () as is_current
from {{ ref('stg_base_rates') }}
