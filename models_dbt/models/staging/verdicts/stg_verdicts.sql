select
    seq,
    verdict_id,
    claim_id,
    rule_set_id,
    setting,
    status,
    conflict,
    conflict_in_words,
    risk,
    rule_risk,
    base_rate,
    margin,
    rule_id,
    rule,
    flip,
    evidence_hash,
    {{ utc('recorded_at') }} as decided_at
from {{ source('scoring', 'verdicts') }}
