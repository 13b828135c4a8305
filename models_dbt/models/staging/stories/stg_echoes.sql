select
    claim_id,
    article_id,
    sentence
from {{ source('stories', 'echoes') }}
