-- The verdicts that cite a passage against the claim, or a fact-check that rated it false or mixed.
with citations as not materialized (
    select * from {{ ref('stg_citations') }}
),

doubting as (
    select passages.passage_id
    from {{ ref('stg_passages') }} as passages
    semi join {{ ref('stg_documents') }} as documents
        on passages.document_id = documents.document_id and documents.rating in ('false', 'mixed')
)

select verdict_id from citations
where stance = 'contradicts'
union
select citations.verdict_id
from citations
semi join doubting on citations.passage_id = doubting.passage_id
