select
    happened_at,
    step,
    message,
    -- Airflow has only a task's name when that task was killed, or ran out of time.
    regexp_matches(message, '^(Delivery by |Its task (deliver|send_urgent) failed)') as is_delivery
from {{ ref('stg_incidents') }}
