select
    step,
    message,
    timezone('UTC', recorded_at) as happened_at
from {{ source('scoring', 'incidents') }}
