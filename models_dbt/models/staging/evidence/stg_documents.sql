select
    document_id,
    source,
    title,
    url,
    timezone('UTC', published_at) as published_at
from {{ source('evidence', 'documents') }}
