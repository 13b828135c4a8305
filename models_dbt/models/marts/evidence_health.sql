with origins as (
    select * from {{ ref('stg_origins') }}
),

held as (
    select distinct * from {{ ref('stg_holdings') }}
),

passages as (
    select * from {{ ref('stg_passages') }}
),

readings as (
    select
        origin_id,
        arg_max(refreshed_at, seq) filter (where error is null) as last_success_at,
        last(error order by seq) as last_error,
        last(needs_attention order by seq) as needs_attention
    from {{ ref('stg_source_refreshes') }}
    group by origin_id
),

sizes as (
    select
        held.source,
        count(distinct held.document_id) as documents,
        count(passages.passage_id) as passages
    from held
    left join passages on held.document_id = passages.document_id
    group by held.source
),

figures as (
    select
        source,
        count(*) as series
    from {{ ref('stg_series') }}
    group by source
),

health as (
    select
        origins.source,
        bool_and(readings.last_success_at is not null and readings.last_error is null) as is_healthy,
        coalesce(any_value(sizes.documents), 0) as documents,
        coalesce(any_value(sizes.passages), 0) as passages,
        min(readings.last_success_at) as last_success_at,
        arg_max(readings.last_error, (readings.needs_attention, readings.last_error)) as last_error,
        coalesce(bool_or(readings.needs_attention), false) as needs_attention,
        coalesce(any_value(figures.series), 0) as series
    from origins
    left join readings on origins.origin_id = readings.origin_id
    left join sizes on origins.source = sizes.source
    left join figures on origins.source = figures.source
    group by origins.source
)

select * from health
