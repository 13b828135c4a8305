with verdicts as (
    select * from {{ ref('int_verdict_versions') }}
),

explanations as (
    select * from {{ ref('stg_explanations') }}
    where kind = 'rule'
),

evidence as (
    select
        verdict_id,
        list(
            struct_pack(rank, passage := struct_pack(quote, stance, source, title, url, published_at))
        ) as ranked
    from {{ ref('int_quotes') }}
    group by verdict_id
),

history as (
    select
        verdicts.verdict_id,
        verdicts.claim_id,
        verdicts.version,
        verdicts.is_current,
        verdicts.decided_at,
        verdicts.replaced_at,
        verdicts.cause,
        verdicts.previous_status,
        verdicts.status,
        verdicts.risk,
        verdicts.setting,
        verdicts.margin,
        verdicts.rule_set_id,
        verdicts.rule_id,
        verdicts.rule,
        explanations.explanation,
        coalesce([each.passage for each in list_sort(evidence.ranked)], []) as evidence, -- noqa: RF01
        verdicts.conflict,
        verdicts.conflict_in_words,
        coalesce(verdicts.rule_risk, verdicts.risk) as rule_risk,
        verdicts.base_rate,
        verdicts.calculation
    from verdicts
    left join explanations on verdicts.verdict_id = explanations.verdict_id
    left join evidence on verdicts.verdict_id = evidence.verdict_id
)

select * from history
