with verdicts as not materialized (
    select * from {{ ref('stg_verdicts') }}
),

rescored as (
    select claim_id from {{ ref('stg_claims') }}
    where verdicts > 1
)

select
    verdicts.*,
    row_number() over claim as version,
    lead(verdicts.seq) over claim is null as is_current,
    lead(verdicts.decided_at) over claim as replaced_at,
    case
        when lag(verdicts.seq) over claim is null then 'first'
        when
            lag(verdicts.calculation) over claim is not null
            and verdicts.revision <> coalesce(lag(verdicts.revision) over claim, '')
            then 'revision'
        when lag(verdicts.evidence_hash) over claim <> verdicts.evidence_hash then 'evidence'
        when
            lag(verdicts.said_on) over claim <> verdicts.said_on
            and lag(verdicts.status) over claim <> verdicts.status
            then 'date'
        when lag(verdicts.rule_set_id) over claim <> verdicts.rule_set_id then 'rules'
        when
            coalesce(lag(verdicts.base_rate) over claim, 0) <> coalesce(verdicts.base_rate, 0)
            and lag(verdicts.status) over claim = verdicts.status
            then 'base_rate'
        else 'models'
    end as cause,
    lag(verdicts.status) over claim as previous_status,
    lag(verdicts.rule_set_id) over claim <> verdicts.rule_set_id as has_other_rules,
    lag(verdicts.verdict_id) over claim as previous_verdict_id
from verdicts
semi join rescored on verdicts.claim_id = rescored.claim_id
window claim as (partition by verdicts.claim_id order by verdicts.seq)

union all by name

-- Most claims have one verdict, and need no sorting.
select
    verdicts.*,
    1 as version,
    true as is_current,
    'first' as cause
from verdicts
anti join rescored on verdicts.claim_id = rescored.claim_id
