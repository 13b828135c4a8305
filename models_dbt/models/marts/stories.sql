with articles as not materialized (
    select * from {{ ref('story_articles') }}
)

select
    story_id,
    arg_min(title, (published_at, article_id)) as headline,
    count(*) as articles,
    count(distinct publisher) as outlets,
    least(count(distinct voice), count(distinct publisher)) as voices,
    min(published_at) as first_published_at,
    max(published_at) as last_published_at
from articles
group by story_id
