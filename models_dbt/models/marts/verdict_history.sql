with verdicts as (
    select * from {{ ref('stg_verdicts') }}
),

explanations as (
    select * from {{ ref('stg_explanations') }}
    where kind = 'rule'
),

evidence as (
    select
        verdict_id,
        list(struct_pack(quote, stance, source, title, url, published_at) order by rank) as passages
    from {{ ref('int_quotes') }}
    group by verdict_id
),

history as (
    select
        verdicts.verdict_id,
        verdicts.claim_id,
        row_number() over claim as version,
        lead(verdicts.seq) over claim is null as is_current,
        verdicts.decided_at,
        lead(verdicts.decided_at) over claim as replaced_at,
        case
            when lag(verdicts.seq) over claim is null then 'first'
            when lag(verdicts.evidence_hash) over claim <> verdicts.evidence_hash then 'evidence'
            when lag(verdicts.rule_set_id) over claim <> verdicts.rule_set_id then 'rules'
            else 'models'
        end as cause,
        lag(verdicts.status) over claim as previous_status,
        verdicts.status,
        verdicts.risk,
        verdicts.setting,
        verdicts.margin,
        verdicts.rule_set_id,
        verdicts.rule_id,
        verdicts.rule,
        explanations.explanation,
        coalesce(evidence.passages, []) as evidence
    from verdicts
    left join explanations on verdicts.verdict_id = explanations.verdict_id
    left join evidence on verdicts.verdict_id = evidence.verdict_id
    window claim as (partition by verdicts.claim_id order by verdicts.seq)
)

select * from history
