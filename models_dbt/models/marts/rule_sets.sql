with rule_sets as (
    select * from {{ ref('stg_rule_sets') }}
),

sizes as (
    select
        rule_set_id,
        count(*) as rules,
        bool_or(is_live) as is_live
    from {{ ref('rules') }}
    group by rule_set_id
),

promotions as (
    select
        rule_set_id,
        max(promoted_at) as last_promoted_at,
        arg_max(reason, seq) as reason
    from {{ ref('stg_promotions') }}
    group by rule_set_id
),

retrainings as (
    select
        *,
        seq = max(seq) over () as is_newest
    from {{ ref('stg_retrainings') }}
    where rule_set_id is not null
    qualify seq = max(seq) over (partition by rule_set_id)
),

described as (
    select
        rule_sets.rule_set_id,
        case
            when sizes.is_live then 'live'
            when promotions.rule_set_id is not null then 'retired'
            when retrainings.outcome = 'waiting' and retrainings.is_newest then 'waiting'
            else 'recorded'
        end as state,
        sizes.rules,
        rule_sets.provenance,
        retrainings.detail as assessment,
        rule_sets.created_at,
        promotions.last_promoted_at,
        promotions.reason
    from rule_sets
    inner join sizes on rule_sets.rule_set_id = sizes.rule_set_id
    left join promotions on rule_sets.rule_set_id = promotions.rule_set_id
    left join retrainings on rule_sets.rule_set_id = retrainings.rule_set_id
)

select * from described
