with marks as (
    select
        item_id,
        unnest(beats) as mark
    from {{ ref('stg_beat_marks') }}
)

select
    claims.claim_id,
    struct_extract(marks.mark, 'beat') as beat,
    struct_extract(marks.mark, 'reason') as reason,
    claims.claim
from marks
inner join {{ ref('stg_claim_texts') }} as claims on marks.item_id = claims.claim_id
