with rules as (
    select
        *,
        list_prepend(weight, [c.weight for c in list_sort(conditions)]) as weights -- noqa: RF03
    from {{ ref('rules') }}
),

promotions as (
    select
        *,
        lag(rule_set_id) over (order by seq) as previous_rule_set_id
    from {{ ref('stg_promotions') }}
    qualify previous_rule_set_id is not null
),

either_side as (
    select distinct
        promotions.*,
        rules.setting,
        rules.rule_id
    from promotions
    inner join rules on rules.rule_set_id in (promotions.rule_set_id, promotions.previous_rule_set_id)
),

compared as (
    select
        either_side.promoted_at,
        {{ desk_day('either_side.promoted_at') }} as day,
        either_side.rule_set_id,
        either_side.previous_rule_set_id,
        either_side.reason,
        either_side.setting,
        either_side.rule_id,
        coalesce(newer.sentence, older.sentence) as sentence,
        case
            when older.rule_id is null then 'added'
            when newer.rule_id is null then 'removed'
            when (older.cuts is distinct from newer.cuts) then 'reweighted'
            when (older.test is null) != (newer.test is null) then 'reweighted'
            -- Training again never gives quite the same weights, and a change under 5% is no drift.
            when
                list_distance(older.weights, newer.weights)
                > 0.05 * sqrt(list_dot_product(older.weights, older.weights))
                then 'reweighted'
            else 'unchanged'
        end as change,
        older.weight as previous_weight,
        newer.weight,
        older.test as previous_test,
        newer.test
    from either_side
    left join rules as older
        on either_side.previous_rule_set_id = older.rule_set_id and either_side.rule_id = older.rule_id
    left join rules as newer
        on either_side.rule_set_id = newer.rule_set_id and either_side.rule_id = newer.rule_id
)

select * from compared
