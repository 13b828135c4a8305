-- Recomputes the DNF layer from `atoms` and `rules`, and returns the verdicts whose stored output differs.
with verdicts as (
    select * from {{ new_rows(ref('verdict_history')) }}
    where is_current
),

-- An accusation's point of conflict always uses `correction_supported`. The layer reads it only if the rules
-- of the earlier steps left the status open, so either reading may be the one that ran.
readings as (
    select unnest([true, false]) as has_correction
),

conditions as (
    select
        verdicts.verdict_id,
        readings.has_correction,
        rules.rule_id,
        rules.label,
        rules.weight as rule_weight,
        unnest(rules.conditions, recursive := true) -- noqa: AL03
    from verdicts
    inner join {{ ref('rules') }} as rules
        on verdicts.rule_set_id = rules.rule_set_id and verdicts.setting = rules.setting
    cross join readings
),

used as not materialized (
    select
        *,
        slot // 1000 as part
    from {{ new_rows(ref('atoms')) }}
    where used
),

-- A claim with two facts has the support of the whole (part 0), or that of its weaker fact if that is more.
parts as (
    select
        used.verdict_id,
        used.question,
        used.part,
        max(coalesce(used.value, -1)) as best
    from used
    semi join used as fact
        on used.verdict_id = fact.verdict_id and used.question = fact.question and fact.part > 0
    group by all
),

chosen as (
    select
        verdict_id,
        question,
        if(
            min(best) filter (where part > 0) > coalesce(max(best) filter (where part = 0), -1),
            first(part order by best, part) filter (where part > 0),
            0
        ) as part
    from parts
    group by all
),

inputs as (
    select
        conditions.*,
        conditions.weight * tanh(
            conditions.scale * (atanh(greatest(-0.999999, least(0.999999, atoms.value))) - conditions.centre)
        ) as x
    from conditions
    inner join used as atoms
        on conditions.verdict_id = atoms.verdict_id and conditions.question = atoms.question
    left join chosen on atoms.verdict_id = chosen.verdict_id and atoms.question = chosen.question
    where
        atoms.state = 'answered' and atoms.part = coalesce(chosen.part, 0)
        and (conditions.has_correction or atoms.question <> 'correction_supported')
    qualify not conditions.strongest or row_number() over (
        partition by conditions.verdict_id, conditions.has_correction, conditions.rule_id, conditions.question
        order by atoms.value desc
    ) = 1
),

conjunctions as (
    select
        verdict_id,
        has_correction,
        label,
        rule_id,
        any_value(rule_weight) * tanh(sum(x) + max(abs(x)) - sum(abs(x))) as x
    from inputs
    group by verdict_id, has_correction, label, rule_id
),

disjunctions as (
    select
        verdict_id,
        has_correction,
        if(label = 'false', 1, -1) * tanh(sum(x) - max(abs(x)) + sum(abs(x))) as signed_output
    from conjunctions
    group by verdict_id, has_correction, label
),

margins as (
    select
        verdict_id,
        sum(signed_output) as margin
    from disjunctions
    group by verdict_id, has_correction
)

select verdicts.verdict_id
from verdicts
left join margins on verdicts.verdict_id = margins.verdict_id
group by verdicts.verdict_id
having min(abs(coalesce(margins.margin, 0) - verdicts.margin)) > 1e-6
