-- Everything in a rule set that can be edited or trained, as a name and a value in words.
with rule_sets as (
    select * from {{ ref('stg_rule_sets') }}
),

rules as (
    select * from {{ ref('rules') }}
),

conditions as (
    select
        *,
        '“' || replace(question, '_', ' ') || '”' as named
    from {{ ref('stg_rule_conditions') }}
),

layers as (
    select
        rule_sets.rule_set_id,
        settings.setting,
        json_extract(rule_sets.definition, settings.setting) as layer
    from rule_sets
    cross join unnest(['evidence', 'triage']) as settings (setting)
),

thresholds as (
    select
        rule_set_id,
        json_extract(definition, 'thresholds') as limits,
        unnest(json_keys(definition, 'thresholds')) as name
    from rule_sets
),

questions as (
    select
        layers.rule_set_id,
        layers.setting,
        '“' || replace(asked.name, '_', ' ') || '”' as named,
        json_extract(json_extract(layers.layer, 'predicates'), asked.name) as predicate
    from layers
    cross join unnest(json_keys(layers.layer, 'predicates')) as asked (name)
),

parts as ( -- noqa: AM07
    select
        rule_set_id,
        'evidence' as setting,
        'threshold' as kind,
        'Threshold ' || name as part,
        json_extract_string(limits, name) as value
    from thresholds
    union all by name
    select
        rule_set_id,
        setting,
        'calibration' as kind,
        'Calibration of risk' as part,
        format(
            'slope {:.12g} and intercept {:.12g}',
            cast(json_extract(layer, '$.steps[#-1].calibration.slope') as double),
            cast(json_extract(layer, '$.steps[#-1].calibration.intercept') as double)
        ) as value
    from layers
    union all by name
    select
        rule_set_id,
        setting,
        'question' as kind,
        'Version of the wording and model for ' || named as part,
        left(json_extract_string(predicate, 'version'), 8) as value
    from questions
    union all by name
    select
        rule_set_id,
        setting,
        'question' as kind,
        'Correction for bias in ' || named as part,
        format(
            'centre {:.12g} and scale {:.12g}',
            cast(json_extract(predicate, 'centre') as double),
            cast(json_extract(predicate, 'scale') as double)
        ) as value
    from questions
    union all by name
    select
        rule_set_id,
        setting,
        rule_id,
        'condition' as kind,
        'Condition ' || named as part,
        case
            when cut is null then if(weight > 0, 'yes', 'no')
            when cut = -sign(weight) then 'any answer'
            else format('{:.12g} or {}', cut, if(weight > 0, 'more', 'less'))
        end as value
    from conditions
    union all by name
    select
        rule_set_id,
        setting,
        rule_id,
        'status' as kind,
        'Sure enough to give a status' as part,
        if(test is null, 'no', 'yes') as value
    from rules
    where rule_risk is not null
    union all by name
    select
        rule_set_id,
        setting,
        rule_id,
        'risk' as kind,
        'Rule risk' as part,
        format('{:.12g}', rule_risk) as value
    from rules
    union all by name
    select
        rule_set_id,
        setting,
        rule_id,
        'weight' as kind,
        'Weight' as part,
        format('{:.12g}', weight) as value
    from rules
    union all by name
    select
        rule_set_id,
        setting,
        rule_id,
        'weight' as kind,
        'Weight of ' || named as part,
        format('{:.12g}', weight) as value
    from conditions
)

select * from parts
