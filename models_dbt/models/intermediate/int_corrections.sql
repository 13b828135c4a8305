-- Each article's corrections of fact. Their proof opens with the sentence before and the sentence after.
with corrections as (
    select
        finding_id,
        proof[1] as earlier,
        proof[2] as later
    from {{ ref('stg_findings') }}
    where kind = 'correction'
)

select
    struct_extract(earlier, 'article_id') as article_id,
    list(corrections order by finding_id) as corrections
from corrections
group by all
