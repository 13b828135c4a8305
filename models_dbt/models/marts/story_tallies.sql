with tallies as (
    select * from {{ ref('stg_tallies') }}
    qualify seq = max(seq) over (partition by story_id, article_id, about, written_at)
),

articles as not materialized (
    select * from {{ ref('articles') }}
)

select
    tallies.story_id,
    tallies.about,
    tallies.written_at,
    tallies.value,
    tallies.words,
    tallies.sentence,
    tallies.article_id,
    articles.publisher,
    articles.url
from tallies
inner join articles on tallies.article_id = articles.article_id
