with feeds as (
    select * from {{ ref('stg_feeds') }}
),

states as (
    select * from {{ ref('stg_feed_states') }}
),

paces as (
    select * from {{ ref('int_feed_paces') }}
),

health as (
    select
        feeds.feed_id,
        feeds.title,
        regexp_replace(feeds.url, '^(https?://)[^/?#]*@', '\1') as url,
        feeds.is_satire,
        coalesce(states.last_outcome <> 'error', false) as is_healthy,
        states.last_attempt_at,
        states.last_success_at,
        states.last_outcome,
        states.last_error,
        coalesce(states.consecutive_failures, 0) as consecutive_failures,
        states.waiting_until,
        states.entries,
        states.last_new_article_at,
        paces.quiet_since,
        paces.usual_quiet_hours,
        coalesce(paces.known_gaps, 0) as known_gaps,
        paces.rests_at_weekends
    from feeds
    left join states on feeds.feed_id = states.feed_id
    left join paces on feeds.feed_id = paces.feed_id
)

select * from health
