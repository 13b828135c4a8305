select
    finding_id,
    decision,
    editor,
    reason,
    {{ utc('dismissed_at') }} as dismissed_at
from {{ source('stories', 'dismissals') }}
