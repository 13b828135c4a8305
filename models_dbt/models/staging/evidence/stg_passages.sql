select
    passage_id,
    document_id,
    text
from {{ source('evidence', 'passages') }}
