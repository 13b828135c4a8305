with citations as (
    select * from {{ ref('stg_citations') }}
),

passages as (
    select * from {{ ref('stg_passages') }}
),

documents as (
    select * from {{ ref('stg_documents') }}
),

quotes as (
    select
        citations.verdict_id,
        citations.rank,
        citations.passage_id,
        passages.text as quote,
        citations.stance,
        citations.similarity,
        documents.source,
        documents.title,
        documents.url,
        documents.published_at,
        citations.relevance,
        citations.note,
        citations.figures,
        documents.checker,
        documents.reviewed_claim,
        documents.rating_wording,
        documents.rating,
        citations.is_worked_out
    from citations
    inner join passages on citations.passage_id = passages.passage_id
    inner join documents on passages.document_id = documents.document_id
)

select * from quotes
