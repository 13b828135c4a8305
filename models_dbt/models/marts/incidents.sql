select
    happened_at,
    step,
    message
from {{ ref('stg_incidents') }}
