select
    verdict_id,
    rank,
    passage_id,
    stance,
    similarity
from {{ source('scoring', 'citations') }}
