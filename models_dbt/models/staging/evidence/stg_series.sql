select
    series_id,
    source,
    title,
    labels,
    place,
    unit,
    url
from {{ source('trusted', 'series') }}
