with verdicts as (
    select
        verdict_id,
        status,
        [passage.stance for passage in evidence] as stances
    from {{ ref('verdict_history') }}
)

select *
from verdicts
where
    (status in ('contradicted', 'disputed') and not list_contains(stances, 'contradicts'))
    or (status in ('supported', 'disputed') and not list_contains(stances, 'supports'))
