with accusations as (
    select * from {{ ref('int_accusations') }}
),

stored as (
    select * from {{ ref('stg_findings') }}
),

verdicts as not materialized (
    select * from {{ ref('verdicts') }}
),

rulings as (
    select * from {{ ref('rulings') }}
    where is_current
),

dismissals as (
    select * from {{ ref('stg_dismissals') }}
),

marks as not materialized (
    select * from {{ ref('stg_beat_marks') }}
),

-- A repeat lapses with its ruling, and does not wait for the next search.
compared as (
    select
        stored.* exclude (holds),
        stored.holds and (stored.kind <> 'repeat' or ruled_claims.ruled_id is not null) as holds
    from stored
    left join {{ ref('stg_ruled_claims') }} as ruled_claims
        on struct_extract(stored.ruled, 'ruled_id') = ruled_claims.ruled_id
),

-- When Teller had read the last of a repeat's articles, in the words that it quotes.
excerpts as (
    select
        finding_id,
        unnest(proof, recursive := true) -- noqa: AL03
    from stored
    where kind = 'repeat'
),

repeats_read as (
    select
        excerpts.finding_id,
        max(greatest(excerpts.written_at, articles.first_seen_at)) as read_at
    from excerpts
    inner join {{ ref('articles') }} as articles on excerpts.article_id = articles.article_id
    group by excerpts.finding_id
),

accused as (
    select
        accusations.finding_id,
        accusations.kind,
        accusations.claim_id,
        accusations.story_id,
        accusations.found_at,
        concat(
            coalesce(accusations.conflict_in_words, 'A trusted source speaks against it'),
            ': “', verdicts.claim, '”'
        ) as summary,
        verdicts.priority,
        list_contains(accusations.verdict_ids, verdicts.verdict_id) and not verdicts.is_withdrawn as holds,
        -- The repeat of that fact-check says the same.
        accusations.conflict.kind = 'rating' and accusations.claim_id in ( -- noqa: RF01
            select compared.claim_id from compared
            where compared.kind = 'repeat' and compared.holds
        ) as is_merged
    from accusations
    inner join verdicts on accusations.claim_id = verdicts.claim_id
),

found as (
    select * from accused
    union all by name
    select * from compared
),

stated as (
    select
        found.*,
        case
            when dismissals.decision is not null then dismissals.decision
            when found.kind not in ('discrepancy', 'correction') and rulings.ruling in ('true', 'dismissed')
                then 'ruled'
            when not found.holds then 'lapsed'
            when found.is_merged then 'merged'
            else 'open'
        end as state,
        rulings.ruling is not null and coalesce(
            found.kind in ('contradicted', 'disputed') or repeats_read.read_at < rulings.ruled_at, false
        ) as is_ruled_on,
        dismissals.editor as dismissed_by,
        dismissals.reason as dismissal_reason,
        dismissals.dismissed_at,
        [each.beat for each in list_concat(own.beats, claims.beats)] as beats -- noqa: RF01
    from found
    left join dismissals on found.finding_id = dismissals.finding_id
    left join rulings on found.claim_id = rulings.claim_id
    left join repeats_read on found.finding_id = repeats_read.finding_id
    left join marks as own on found.finding_id = own.item_id
    left join marks as claims on found.claim_id = claims.item_id
)

select
    finding_id,
    kind,
    claim_id,
    story_id,
    found_at,
    summary,
    state,
    if(state = 'open', priority, 0) as priority,
    coalesce(proof, []) as proof,
    notice,
    ruled,
    list_sort(list_distinct(coalesce(beats, []))) as beats,
    dismissed_by,
    dismissal_reason,
    dismissed_at,
    is_ruled_on
from stated
