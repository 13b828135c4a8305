select
    seq as change_id,
    request_id,
    item,
    outcome,
    if(is_private, null, old_value) as old_value,
    if(is_private, null, new_value) as new_value,
    if(is_private, null, note) as note,
    is_private
from {{ source('setup', 'changes') }}
