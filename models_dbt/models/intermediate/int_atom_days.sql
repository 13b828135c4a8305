{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='day') }}

with audited as (
    select verdicts.verdict_id
    from {{ ref('stg_verdicts') }} as verdicts
    semi join {{ ref('stg_checks') }} as checks on verdicts.claim_id = checks.claim_id and checks.audit
),

answers as (
    select
        atoms.question,
        atoms.question_version,
        atoms.value,
        {{ desk_day('atoms.recorded_at') }} as day
    from {{ ref('stg_answers') }} as atoms
    semi join audited on atoms.verdict_id = audited.verdict_id
)

select
    day,
    question,
    question_version,
    count(*) as atoms,
    count(*) filter (where value > 0) as yeses,
    sum(value) as total,
    sum(value * value) as squares
from answers
{% if is_incremental() %}
    where day >= (select coalesce(max(kept.day), date '0001-01-01') from {{ this }} as kept)
{% endif %}
group by all
