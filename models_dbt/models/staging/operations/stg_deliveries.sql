select
    seq,
    message_key,
    channel,
    subject,
    state,
    detail,
    {{ utc('recorded_at') }} as logged_at
from {{ source('operations', 'deliveries') }}
