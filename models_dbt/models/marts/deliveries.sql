select
    message_key,
    channel,
    arg_max(subject, seq) as subject,
    arg_max(state, seq) as state,
    arg_max_null(detail, seq) as detail,
    count(*) filter (where state = 'sending') as attempts,
    max(logged_at) as last_attempt_at
from {{ ref('stg_deliveries') }}
group by message_key, channel
