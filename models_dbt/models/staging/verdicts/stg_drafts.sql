select
    seq,
    verdict_id,
    model,
    kind,
    label,
    text,
    fault,
    round,
    question,
    asked_by,
    is_repeat,
    ratings,
    weakest,
    looked_up,
    {{ utc('recorded_at') }} as written_at
from {{ source('scoring', 'drafts') }}
