-- Under rules with cuts, returns each status that names no rule, or whose atoms miss a cut of that rule.
with verdicts as (
    select * from {{ new_rows(ref('verdict_history')) }}
    where
        is_current and status in ('supported', 'contradicted')
        and rule_set_id in (
            select exact.rule_set_id from {{ ref('rules') }} as exact
            where exact.cuts is not null
        )
),

named as (
    select
        verdicts.verdict_id,
        rules.cuts
    from verdicts
    left join {{ ref('rules') }} as rules
        on
            verdicts.rule_set_id = rules.rule_set_id and verdicts.rule_id = rules.rule_id
            and rules.label = if(verdicts.status = 'supported', 'true', 'false') and rules.test is not null
),

cuts as (
    select
        verdict_id,
        unnest(cuts, recursive := true) -- noqa: AL03
    from named
),

missed as (
    select cuts.verdict_id
    from cuts
    inner join {{ ref('atoms') }} as atoms
        on cuts.verdict_id = atoms.verdict_id and cuts.question = atoms.question
    -- Support for one of a claim's two facts (slots 1000 to 2999) is not support for the claim.
    where atoms.used and not (cuts.is_negated and atoms.slot between 1000 and 2999)
    group by cuts.verdict_id, cuts.question, cuts.is_negated, cuts.cut
    having if(cuts.is_negated, max(atoms.value) > cuts.cut, max(atoms.value) < cuts.cut)
)

select verdict_id from named
where cuts is null
union all
select verdict_id from missed
