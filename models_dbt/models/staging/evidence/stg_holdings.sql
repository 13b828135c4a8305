select
    source,
    document_id
from {{ source('trusted', 'holdings') }}
