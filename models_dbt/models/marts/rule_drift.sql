with rules as (
    select
        *,
        list_prepend(weight, [c.weight for c in list_sort(conditions)]) as weights -- noqa: RF03
    from {{ ref('rules') }}
),

promotions as (
    select * from {{ ref('promotions') }}
    where previous_rule_set_id is not null
),

edits as (
    select
        promotions.promotion_number,
        rule_edits.*
    from promotions
    inner join {{ ref('rule_edits') }} as rule_edits
        on
            promotions.previous_rule_set_id = rule_edits.previous_rule_set_id
            and promotions.rule_set_id = rule_edits.rule_set_id
),

either_side as (
    select distinct
        promotions.promotion_number,
        promotions.previous_rule_set_id,
        promotions.rule_set_id,
        rules.setting,
        rules.rule_id
    from promotions
    inner join rules on rules.rule_set_id in (promotions.rule_set_id, promotions.previous_rule_set_id)
),

of_each_rule as (
    select
        edits.promotion_number,
        either_side.rule_id,
        list(edits.edit order by edits.edit_number) as edits,
        max(if(edits.rule_id = either_side.rule_id, edits.previous_rule_id, edits.rule_id)) as other_rule_id
    from either_side
    inner join edits
        on
            either_side.promotion_number = edits.promotion_number
            and either_side.rule_id in (edits.rule_id, edits.previous_rule_id)
    group by all
),

compared as (
    select
        either_side.promotion_number,
        either_side.setting,
        either_side.rule_id,
        coalesce(newer.sentence, older.sentence) as sentence,
        case
            when older.rule_id is null then 'added'
            when newer.rule_id is null then 'removed'
            when (older.cuts is distinct from newer.cuts) then 'reweighted'
            when (older.test is null) != (newer.test is null) then 'reweighted'
            when older.rule_risk != newer.rule_risk then 'reweighted'
            -- Training again never gives quite the same weights, and a change under 5% is no drift.
            when len(older.weights) != len(newer.weights) then 'reweighted'
            when
                list_distance(older.weights, newer.weights)
                > 0.05 * sqrt(list_dot_product(older.weights, older.weights))
                then 'reweighted'
            else 'unchanged'
        end as change,
        older.weight as previous_weight,
        newer.weight,
        older.test as previous_test,
        newer.test,
        coalesce(of_each_rule.edits, []) as edits,
        nullif(of_each_rule.other_rule_id, either_side.rule_id) as other_rule_id
    from either_side
    left join rules as older
        on either_side.previous_rule_set_id = older.rule_set_id and either_side.rule_id = older.rule_id
    left join rules as newer
        on either_side.rule_set_id = newer.rule_set_id and either_side.rule_id = newer.rule_id
    left join of_each_rule
        on
            either_side.promotion_number = of_each_rule.promotion_number
            and either_side.rule_id = of_each_rule.rule_id
),

drift as (
    select * from compared
    union all by name
    select
        promotion_number,
        setting,
        case kind
            when 'threshold' then 'The thresholds for a status.'
            when 'calibration' then 'How the rules'' weights become a risk.'
            else 'How the models'' answers are read.'
        end as sentence,
        'edited' as change,
        list(edit order by edit_number) as edits
    from edits
    where rule_id is null and previous_rule_id is null
    group by promotion_number, setting, kind
),

-- So that no change of rule set goes without a row that says so.
slight as (
    select
        promotions.promotion_number,
        'evidence' as setting,
        'Details that are too small to count as drift.' as sentence,
        'edited' as change,
        if(count(edits.edit) = 0, [], list(edits.edit order by edits.edit_number)) as edits
    from promotions
    left join edits on promotions.promotion_number = edits.promotion_number
    where
        promotions.promotion_number not in (
            select drift.promotion_number from drift
            where drift.change != 'unchanged'
        )
    group by promotions.promotion_number
),

every_row as (
    select * from drift
    union all by name
    select * from slight
),

described as (
    select
        promotions.promoted_at,
        promotions.day,
        promotions.rule_set_id,
        promotions.previous_rule_set_id,
        promotions.reason,
        every_row.* exclude (promotion_number), -- noqa: RF02
        promotions.promotion_number,
        promotions.replaced_at,
        promotions.decided_again,
        promotions.undecided,
        promotions.flips,
        promotions.other_flips
    from every_row
    inner join promotions on every_row.promotion_number = promotions.promotion_number
)

select * from described
