-- Each time that another rule set went live. Choosing the one that is live already changes nothing.
with promotions as (
    select
        *,
        lag(rule_set_id) over (order by seq) as previous_rule_set_id
    from {{ ref('stg_promotions') }}
    qualify previous_rule_set_id is distinct from rule_set_id
)

select
    *,
    lead(promoted_at) over (order by seq) as replaced_at
from promotions
