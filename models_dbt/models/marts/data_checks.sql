select
    seq as check_number,
    suite,
    failures,
    checked_at
from {{ ref('stg_data_checks') }}
