with origins as (
    select * from {{ ref('stg_origin_places') }}
),

readings as (
    select
        origin_id,
        arg_max(refreshed_at, seq) filter (where error is null) as last_success_at,
        last(error order by seq) as last_error
    from {{ ref('stg_source_refreshes') }}
    group by origin_id
),

named as (
    select
        origins.origin_id,
        origins.source,
        origins.kind,
        coalesce(
            parse_filename(origins.path),
            regexp_replace(split_part(origins.url, '?', 1), '^(https?://)[^/#]*@', '\1'),
            origins.source
        ) as name,
        readings.last_success_at,
        readings.last_error
    from origins
    left join readings on origins.origin_id = readings.origin_id
)

select * from named
