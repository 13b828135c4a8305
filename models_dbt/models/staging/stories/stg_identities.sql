select
    seq,
    article_id,
    as_written,
    speaker_id,
    name,
    role
from {{ source('stories', 'identities') }}
