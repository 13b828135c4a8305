select
    origin_id,
    source,
    kind,
    json_extract_string(options, 'path') as path,
    json_extract_string(options, 'url') as url
from {{ source('trusted', 'origins') }}
