with series as (
    select * from {{ ref('stg_series') }}
),

figures as not materialized (
    select * from {{ ref('stg_observations') }}
),

vintages as (
    select
        * exclude (seq),
        row_number() over figure as vintage,
        lead(seq) over figure is null as is_current
    from figures
    window figure as (
        partition by series_id, frequency, period_start, period_end
        order by coalesce(published_at, recorded_at), seq
    )
),

observations as (
    select
        vintages.series_id,
        concat_ws(': ', series.title, nullif(array_to_string(series.labels, ', '), '')) as series,
        series.place,
        vintages.period,
        vintages.value,
        series.unit,
        vintages.flag,
        vintages.frequency,
        vintages.period_start,
        vintages.period_end,
        vintages.vintage,
        vintages.is_current,
        vintages.published_at,
        vintages.recorded_at,
        series.source
    from vintages
    inner join series on vintages.series_id = series.series_id
    where vintages.value is not null
)

select * from observations
