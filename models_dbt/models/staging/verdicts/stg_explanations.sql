select
    seq,
    verdict_id,
    kind,
    explanation,
    looked_up
from {{ source('scoring', 'explanations') }}
