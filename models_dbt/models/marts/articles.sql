with articles as (
    select * from {{ ref('stg_articles') }}
),

titled as (
    select
        article_id,
        coalesce(nullif(title, ''), nullif(left(split_part(text, chr(10), 1), 120), ''), url, '') as title,
        url,
        published_at,
        language,
        publisher,
        feed_id,
        first_seen_at,
        case when versions > 1 then version_seen_at end as changed_at,
        skip_reason,
        categories,
        text,
        text_source,
        text_note
    from articles
)

select * from titled
