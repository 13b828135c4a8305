select
    verdict_id,
    rank,
    passage_id,
    stance,
    similarity,
    relevance,
    note,
    figures
from {{ source('scoring', 'citations') }}
