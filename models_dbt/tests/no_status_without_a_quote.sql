with verdicts as (
    select
        history.verdict_id,
        history.status,
        [passage.stance for passage in history.evidence] as stances -- noqa: RF01
    from {{ new_rows(ref('verdict_history')) }} as history
)

select *
from verdicts
where
    (status in ('contradicted', 'disputed') and not list_contains(stances, 'contradicts'))
    or (status in ('supported', 'disputed') and not list_contains(stances, 'supports'))
