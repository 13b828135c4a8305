select
    seq,
    suite,
    failures,
    {{ utc('recorded_at') }} as checked_at
from {{ source('operations', 'data_checks') }}
