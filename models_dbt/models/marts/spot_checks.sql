with claims as not materialized (
    select * from {{ ref('stg_claims') }}
),

recent as (
    select
        claim_id,
        {{ desk_day('added_at') }} as day
    from claims
    where
        added_at > (select max(every.added_at) from claims as every) - interval 14 day
        and outlets > 0
)

select
    day,
    claim_id
from recent
qualify row_number() over (partition by day order by md5(claim_id)) <= 3
