select * from {{ ref('stg_requests') }}
