with rulings as (
    select * from {{ ref('rulings') }}
    where is_current and ruling in ('true', 'false')
),

verdicts as (
    select * from {{ ref('stg_verdicts') }}
),

judged as (
    select
        rulings.ruling,
        cast(date_trunc('week', {{ desk_day('rulings.ruled_at') }}) as date) as week,
        arg_max(verdicts.status, verdicts.seq) as status
    from rulings
    inner join verdicts on rulings.claim_id = verdicts.claim_id and rulings.ruled_at >= verdicts.decided_at
    group by rulings.claim_id, rulings.ruling, rulings.ruled_at
),

counted as (
    select
        week,
        count(*) as rulings,
        count(*) filter (where status in ('supported', 'contradicted')) as decided,
        count(*) filter (where status = if(ruling = 'true', 'contradicted', 'supported')) as wrong,
        count(*) filter (where status = 'contradicted' and ruling = 'true') as false_accusations
    from judged
    group by week
)

select
    *,
    wrong / nullif(decided, 0) as error_rate
from counted
