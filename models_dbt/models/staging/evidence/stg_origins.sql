select
    origin_id,
    source
from {{ source('trusted', 'origins') }}
