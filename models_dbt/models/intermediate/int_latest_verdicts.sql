select *
from {{ ref('stg_verdicts') }}
qualify seq = max(seq) over (partition by claim_id)
