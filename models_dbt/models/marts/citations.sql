with latest as (
    select * from {{ ref('int_latest_verdicts') }}
),

citations as (
    select * from {{ ref('int_quotes') }}
),

current_citations as (
    select
        latest.claim_id,
        citations.verdict_id,
        citations.rank,
        citations.passage_id,
        citations.quote,
        citations.stance,
        citations.similarity,
        citations.source,
        citations.title,
        citations.url,
        citations.published_at,
        citations.relevance,
        citations.note,
        citations.figures,
        citations.checker,
        citations.reviewed_claim,
        citations.rating_wording,
        citations.rating,
        citations.is_worked_out
    from latest
    inner join citations on latest.verdict_id = citations.verdict_id
)

select * from current_citations
