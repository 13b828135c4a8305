select
    claims,
    prompts_asked,
    prompts_reused,
    seconds,
    {{ utc('recorded_at') }} as committed_at
from {{ source('operations', 'parts') }}
