select * from {{ ref('stg_cited_pages') }}
