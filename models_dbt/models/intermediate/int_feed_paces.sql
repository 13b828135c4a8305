-- One row for each feed that has listed an article, with how long it is usually quiet.
with listed as (
    select
        feed_id,
        min(listed_at) as listed_at,
        arg_min_null(published_at, listed_at) as published_at
    from {{ ref('stg_listings') }}
    group by feed_id, article_id
),

-- A feed's last five weeks, or its last 30 articles if those go further back.
spans as (
    select
        feed_id,
        least(max(listed_at) - interval 35 day, list_min(max(listed_at, 30))) as since
    from listed
    group by feed_id
),

recent as (
    select listed.* from listed
    inner join spans on listed.feed_id = spans.feed_id and listed.listed_at >= spans.since
),

polls as (
    select polls.* from {{ ref('stg_polls') }} as polls
    inner join spans on polls.feed_id = spans.feed_id and polls.polled_at >= spans.since - interval 2 day
    where polls.outcome <> 'error'
),

-- Whatever its date says, an article appeared after the poll that lacked it, and by the one that had it.
arrivals as (
    select distinct
        recent.feed_id,
        greatest(least(recent.published_at, recent.listed_at), polls.polled_at) as arrived_at
    from recent
    asof left join polls on recent.feed_id = polls.feed_id and recent.listed_at > polls.polled_at
),

-- The seconds since a Monday's start, in all and on weekdays alone.
timed as (
    select
        *,
        epoch(arrived_at - timestamp '1970-01-05') as seconds,
        floor(seconds / 604800) * 432000 + least(seconds % 604800, 432000) as weekday_seconds
    from arrivals
),

gaps as (
    select
        feed_id,
        arrived_at,
        seconds - lag(seconds) over by_time as seconds,
        weekday_seconds - lag(weekday_seconds) over by_time as weekday_seconds
    from timed
    window by_time as (partition by feed_id order by arrived_at)
),

paces as (
    select
        feed_id,
        max(arrived_at) as quiet_since,
        count(seconds) as known_gaps,
        avg(cast(isodow(arrived_at) > 5 as integer)) < 0.15 as rests_at_weekends,
        -- Where there are enough, the longest is left out, so that one outage does not excuse the next.
        if(rests_at_weekends, max(weekday_seconds, 2), max(seconds, 2))[if(known_gaps < 30, 1, 2)] as seconds
    from gaps
    group by feed_id
)

select
    feed_id,
    quiet_since,
    known_gaps,
    rests_at_weekends,
    seconds / 3600 as usual_quiet_hours
from paces
