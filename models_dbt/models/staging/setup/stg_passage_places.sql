select
    document_id,
    start_offset,
    text
from {{ source('evidence', 'passages') }}
