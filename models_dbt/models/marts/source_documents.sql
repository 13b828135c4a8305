with held as (
    select * from {{ ref('stg_held_documents') }}
),

documents as (
    select * from {{ ref('stg_documents') }}
),

passages as (
    select
        document_id,
        count(*) as passages,
        arg_min(text, start_offset, 3) as first_passages
    from {{ ref('stg_passage_places') }}
    group by document_id
),

described as (
    select
        held.origin_id,
        held.document_id,
        row_number() over (partition by held.origin_id order by held.place_key) as position,
        documents.source,
        documents.title,
        documents.url,
        documents.published_at,
        documents.rating_wording,
        coalesce(passages.passages, 0) as passages,
        coalesce(passages.first_passages, []) as first_passages,
        coalesce(held.series_ids, []) as series_ids
    from held
    inner join documents on held.document_id = documents.document_id
    left join passages on held.document_id = passages.document_id
)

select * from described
