-- An uploaded file goes by the name that it was sent under.
select
    step,
    kind,
    item_id,
    regexp_replace(item, '^.*/uploads/[0-9a-f]{16}/', '') as item,
    regexp_replace(cause, '/[^ ]*/uploads/[0-9a-f]{16}/', '', 'g') as cause,
    first_failed_at,
    last_failed_at
from {{ ref('stg_failures') }}
