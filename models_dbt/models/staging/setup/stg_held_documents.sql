select distinct
    holdings.origin_id,
    holdings.document_id,
    figures.series_ids
from {{ source('trusted', 'holdings') }} as holdings
left join {{ source('setup', 'table_series') }} as figures on holdings.document_id = figures.document_id
