select
    step,
    message,
    {{ utc('recorded_at') }} as happened_at
from {{ source('scoring', 'incidents') }}
