select * from {{ ref('stg_set_aside') }}
