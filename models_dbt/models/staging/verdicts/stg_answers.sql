select
    verdict_id,
    question,
    question_version,
    value,
    {{ utc('recorded_at') }} as recorded_at
from {{ source('scoring', 'atoms') }}
where state = 'answered'
