select
    seq,
    verdict_id,
    kind,
    explanation
from {{ source('scoring', 'explanations') }}
