select
    claims.claim_id,
    verdicts.verdict_id,
    verdicts.status,
    verdicts.risk
from {{ ref('stg_claims') }} as claims
inner join {{ ref('stg_verdicts') }} as verdicts on claims.verdict_seq = verdicts.seq
