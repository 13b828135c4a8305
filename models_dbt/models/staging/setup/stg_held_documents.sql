select
    holdings.origin_id,
    holdings.document_id,
    -- Keys end in a row's number, so the shorter comes first.
    min(printf('%06d%s', length(holdings.key), holdings.key)) as place_key,
    any_value(figures.series_ids) as series_ids
from {{ source('trusted', 'holdings') }} as holdings
left join {{ source('setup', 'table_series') }} as figures on holdings.document_id = figures.document_id
group by holdings.origin_id, holdings.document_id
