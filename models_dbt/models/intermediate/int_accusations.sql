-- One row for each claim from the news and point on which it has been contradicted or disputed.
with verdicts as (
    select * from {{ ref('stg_verdicts') }}
    where status in ('contradicted', 'disputed')
),

points as (
    select
        claim_id,
        status as kind,
        conflict,
        arg_max_null(conflict_in_words, seq) as conflict_in_words,
        min(decided_at) as decided_at,
        list(verdict_id) as verdict_ids
    from verdicts
    group by claim_id, status, conflict
),

sightings as (
    select sightings.* from {{ ref('stg_past_sightings') }} as sightings
    semi join points on sightings.claim_id = points.claim_id
),

seen as (
    select
        sightings.claim_id,
        min(sightings.stored_at) as stored_at,
        arg_min(placements.story_id, sightings.seq) as story_id
    from sightings
    left join {{ ref('stg_placements') }} as placements on sightings.article_id = placements.article_id
    group by sightings.claim_id
)

select
    left(md5(concat_ws('|', points.claim_id, points.kind, to_json(points.conflict))), 20) as finding_id,
    points.kind,
    points.claim_id,
    seen.story_id,
    greatest(points.decided_at, seen.stored_at) as found_at,
    points.conflict,
    points.conflict_in_words,
    points.verdict_ids
from points
inner join seen on points.claim_id = seen.claim_id
