select
    *,
    row_number() over claim as version,
    lead(seq) over claim is null as is_current,
    lead(decided_at) over claim as replaced_at,
    case
        when lag(seq) over claim is null then 'first'
        when lag(evidence_hash) over claim <> evidence_hash then 'evidence'
        when lag(rule_set_id) over claim <> rule_set_id then 'rules'
        else 'models'
    end as cause,
    lag(status) over claim as previous_status,
    lag(verdict_id) over claim as previous_verdict_id
from {{ ref('stg_verdicts') }}
window claim as (partition by claim_id order by seq)
