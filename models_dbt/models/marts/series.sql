with names as (
    select * from {{ ref('stg_series') }}
),

figures as (
    select
        series_id,
        frequency,
        period_start,
        period_end,
        any_value(period) as period,
        arg_max_null(value, (coalesce(published_at, recorded_at), seq)) as value,
        count(distinct value) > 1 as is_revised,
        max(published_at) as published_at
    from {{ ref('stg_observations') }}
    group by series_id, frequency, period_start, period_end
),

spans as (
    select
        series_id,
        list(distinct frequency order by frequency) as frequencies,
        arg_min(period, (period_start, period_end)) as first_period,
        arg_max(period, (period_end, period_start)) as last_period,
        arg_max(value, (period_end, period_start)) as last_value,
        count(*) as observations,
        count(*) filter (where is_revised) as revised,
        max(published_at) as published_at
    from figures
    where value is not null
    group by series_id
),

series as (
    select
        names.series_id,
        concat_ws(': ', names.title, nullif(array_to_string(names.labels, ', '), '')) as series,
        names.place,
        names.unit,
        names.source,
        names.title,
        names.labels,
        names.url,
        spans.frequencies,
        spans.first_period,
        spans.last_period,
        spans.last_value,
        spans.observations,
        spans.revised,
        spans.published_at
    from names
    inner join spans on names.series_id = spans.series_id
)

select * from series
