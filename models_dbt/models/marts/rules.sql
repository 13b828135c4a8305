with conditions as (
    select * from {{ ref('stg_rule_conditions') }}
),

rule_sets as (
    select * from {{ ref('stg_rule_sets') }}
),

live as (
    select arg_max(rule_set_id, seq) as rule_set_id from {{ ref('stg_promotions') }}
),

grouped as (
    select
        rule_set_id,
        setting,
        rule_id,
        label,
        rule_weight,
        logic,
        sentence,
        calibrated,
        rule_risk,
        test,
        list(struct_pack(question, weight, strongest, centre, scale) order by seq) as conditions,
        list(struct_pack(question, is_negated := weight < 0, cut) order by question)
        filter (where cut != -sign(weight)) as cuts
    from conditions
    group by all
),

rules as (
    select
        grouped.rule_set_id,
        live.rule_set_id is not null as is_live,
        grouped.setting,
        grouped.rule_id,
        grouped.label,
        grouped.rule_weight as weight,
        grouped.logic,
        grouped.sentence,
        grouped.conditions,
        grouped.calibrated as is_calibrated,
        rule_sets.provenance,
        rule_sets.created_at,
        grouped.cuts,
        grouped.test,
        grouped.rule_risk
    from grouped
    inner join rule_sets on grouped.rule_set_id = rule_sets.rule_set_id
    left join live on grouped.rule_set_id = live.rule_set_id
)

select * from rules
