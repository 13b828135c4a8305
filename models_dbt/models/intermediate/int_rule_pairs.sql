-- Each rule on either side of a change of rule set: of those made, and of the live set for any other.
with changes as (
    select * from {{ ref('int_rule_set_changes') }}
),

rules as (
    select
        *,
        -- Nearly every rule has these four, so they say nothing of which rule it is.
        [c.question for c in conditions if not regexp_matches(c.question, '^same_|^passage_asserts$')] -- noqa
            as questions
    from {{ ref('rules') }}
),

pairs as (
    select
        previous_rule_set_id,
        rule_set_id
    from changes
    where previous_rule_set_id is not null
    union
    select
        changes.rule_set_id as previous_rule_set_id,
        rules.rule_set_id
    from changes
    inner join rules on changes.rule_set_id != rules.rule_set_id
    where changes.replaced_at is null
),

sides as (
    select
        pairs.*,
        pairs.previous_rule_set_id || pairs.rule_set_id as pair,
        rules.rule_set_id = pairs.rule_set_id as is_newer,
        rules.setting,
        rules.rule_id,
        rules.label,
        rules.sentence,
        rules.questions,
        coalesce(rules.test, rules.logic) as logic,
        count(*) over (partition by pair, rules.rule_id) = 2 as is_in_both
    from pairs
    inner join rules on rules.rule_set_id in (pairs.previous_rule_set_id, pairs.rule_set_id)
),

-- A rule has a new id once a condition is added, deleted or negated. Its old self shares the most questions.
edited as (
    select
        gone.pair,
        gone.rule_id as previous_rule_id,
        come.rule_id,
        len(list_intersect(gone.questions, come.questions))
        / greatest(1, len(list_distinct(gone.questions || come.questions))) as shared
    from sides as gone
    inner join sides as come on gone.pair = come.pair and gone.label = come.label
    where come.is_newer and not (gone.is_newer or gone.is_in_both or come.is_in_both) and shared >= 0.5
    qualify
        rank() over (partition by gone.pair, gone.rule_id order by shared desc, come.rule_id asc) = 1
        and rank() over (partition by gone.pair, come.rule_id order by shared desc, gone.rule_id asc) = 1
)

select
    sides.previous_rule_set_id,
    sides.rule_set_id,
    sides.setting,
    max(sides.rule_id) filter (where not sides.is_newer) as previous_rule_id,
    max(sides.rule_id) filter (where sides.is_newer) as rule_id,
    arg_max(sides.sentence, sides.is_newer) as sentence,
    max(sides.logic) filter (where not sides.is_newer) as previous_logic,
    max(sides.logic) filter (where sides.is_newer) as logic
from sides
left join edited on sides.pair = edited.pair and sides.rule_id = edited.previous_rule_id
group by sides.previous_rule_set_id, sides.rule_set_id, sides.setting, coalesce(edited.rule_id, sides.rule_id)
