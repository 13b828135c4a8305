select
    seq,
    verdict_id,
    claim_id,
    rule_set_id,
    setting,
    status,
    risk,
    margin,
    rule_id,
    rule,
    evidence_hash,
    timezone('UTC', recorded_at) as decided_at
from {{ source('scoring', 'verdicts') }}
