select
    verdict_id,
    question,
    question_version,
    slot,
    passage_id,
    state,
    value,
    reason,
    used,
    scorer,
    {{ utc('recorded_at') }} as recorded_at
from {{ source('desk', 'atoms') }}
