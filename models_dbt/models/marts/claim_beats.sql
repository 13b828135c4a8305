with marks as (
    select
        item_id,
        unnest(beats, recursive := true)
    from {{ ref('stg_beat_marks') }}
)

select
    claims.claim_id,
    marks.beat,
    marks.reason,
    claims.claim
from marks
inner join {{ ref('stg_claim_texts') }} as claims on marks.item_id = claims.claim_id
