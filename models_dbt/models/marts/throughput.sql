with scored as (
    select
        {{ desk_day('committed_at') }} as day,
        cast(sum(claims) as bigint) as claims,
        sum(seconds) as model_seconds,
        cast(sum(prompts_asked) as bigint) as prompts_asked,
        sum(prompts_reused) / nullif(sum(prompts_asked + prompts_reused), 0) as cache_hit_rate
    from {{ ref('stg_parts') }}
    group by all
),

waiting as (
    select
        {{ desk_day('waiting_since') }} as day,
        count(*) as backlog
    from {{ ref('backlog') }}
    group by all
),

joined as (
    select
        coalesce(scored.day, waiting.day) as day,
        coalesce(scored.claims, 0) as claims,
        scored.model_seconds,
        scored.prompts_asked,
        scored.cache_hit_rate,
        coalesce(waiting.backlog, 0) as backlog
    from scored
    full join waiting on scored.day = waiting.day
)

select * from joined
