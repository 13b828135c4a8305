with verdicts as not materialized (
    select * from {{ ref('stg_verdicts') }}
),

spans as (
    select
        max(seq) as seq,
        min(decided_at) as first_decided_at
    from verdicts
    group by claim_id
)

select
    verdicts.*,
    spans.first_decided_at
from verdicts
inner join spans on verdicts.seq = spans.seq
