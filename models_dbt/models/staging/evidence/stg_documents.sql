select
    document_id,
    source,
    title,
    url,
    struct_extract(review, 'checker') as checker,
    struct_extract(review, 'claim') as reviewed_claim,
    struct_extract(review, 'wording') as rating_wording,
    struct_extract(review, 'rating') as rating,
    {{ utc('published_at') }} as published_at
from {{ source('evidence', 'documents') }}
