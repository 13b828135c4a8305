with rule_pairs as (
    select * from {{ ref('int_rule_pairs') }}
),

parts as (
    select * from {{ ref('int_rule_set_parts') }}
),

-- A row with no rule on either side stands for the parts that belong to the whole set.
compared as (
    select * exclude (previous_logic, logic) from rule_pairs
    where previous_rule_id is not null and rule_id is not null
    union all by name
    select distinct
        previous_rule_set_id,
        rule_set_id,
        setting
    from rule_pairs
),

sides as (
    select
        compared.*,
        parts.kind,
        parts.part,
        parts.value as was
    from compared
    inner join parts
        on
            compared.previous_rule_set_id = parts.rule_set_id and compared.setting = parts.setting
            and (compared.previous_rule_id is not distinct from parts.rule_id)
    union all by name
    select
        compared.*,
        parts.kind,
        parts.part,
        parts.value as became
    from compared
    inner join parts
        on
            compared.rule_set_id = parts.rule_set_id and compared.setting = parts.setting
            and (compared.rule_id is not distinct from parts.rule_id)
),

side_by_side as (
    select
        * exclude (was, became),
        max(was) as was,
        max(became) as became
    from sides
    group by all
),

differences as (
    select * from side_by_side
    -- The weight of a condition that came or went says no more than that it did.
    where was != became or (kind = 'condition' and (was is null or became is null))
    union all by name
    select
        * exclude (previous_logic, logic),
        'rule' as kind,
        if(rule_id is null, 'Rule removed', 'Rule added') as part,
        previous_logic as was,
        logic as became
    from rule_pairs
    where previous_rule_id is null or rule_id is null
),

edits as (
    select
        previous_rule_set_id,
        rule_set_id,
        row_number() over (
            partition by previous_rule_set_id, rule_set_id
            order by
                setting,
                coalesce(rule_id, previous_rule_id) nulls first,
                list_position(
                    ['threshold', 'calibration', 'question', 'condition', 'risk', 'status', 'weight'], kind
                ),
                part
        ) as edit_number,
        setting,
        previous_rule_id,
        rule_id,
        sentence,
        kind,
        part,
        was,
        became,
        case
            when was is null then concat(part, if(kind = 'rule', '', ' added'), ': ', became)
            when became is null then concat(part, if(kind = 'rule', '', ' removed'), ': ', was)
            else concat(part, ': ', was, ' → ', became)
        end as edit
    from differences
)

select * from edits
