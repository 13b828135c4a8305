select
    verdict_id,
    rank,
    passage_id,
    stance,
    similarity,
    relevance,
    note,
    figures,
    coalesce(is_worked_out, false) as is_worked_out
from {{ source('scoring', 'citations') }}
