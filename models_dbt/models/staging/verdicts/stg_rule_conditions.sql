select
    seq,
    rule_set_id,
    setting,
    calibrated,
    rule_id,
    label,
    rule_weight,
    logic,
    sentence,
    question,
    weight,
    strongest,
    centre,
    scale
from {{ source('scoring', 'rule_conditions') }}
