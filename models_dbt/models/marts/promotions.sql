with changes as (
    select * from {{ ref('int_rule_set_changes') }}
),

news as not materialized (
    select * from {{ ref('stg_claims') }}
    where outlets > 0 or withdrawn
),

verdicts as not materialized (
    select * from {{ ref('stg_verdicts') }}
),

atoms as not materialized (
    select * from {{ ref('stg_atoms') }}
    where used
),

checks as not materialized (
    select * from {{ ref('stg_checks') }}
),

rescored as (
    select
        versions.*,
        news.claim,
        news.check_seq,
        lag(versions.rule_set_id) over (partition by versions.claim_id order by versions.seq) as was_under
    from {{ ref('int_verdict_versions') }} as versions
    inner join news on versions.claim_id = news.claim_id
    where news.verdicts > 1
),

-- A claim's first verdict under other rules belongs to the last time that those went live before it.
decided_again as (
    select
        rescored.*,
        changes.seq as promotion_number
    from rescored
    asof inner join changes on rescored.rule_set_id = changes.rule_set_id and rescored.seq > changes.seq
    where rescored.was_under != rescored.rule_set_id
),

flipped as (
    select * from decided_again
    where status != previous_status
),

answers as (
    select
        flipped.verdict_id,
        min(atoms.value) < max(atoms.value) - 0.01 or count(distinct atoms.state) > 1 as has_changed
    from flipped
    cross join unnest([flipped.verdict_id, flipped.previous_verdict_id]) as sides (verdict_id)
    inner join atoms on sides.verdict_id = atoms.verdict_id
    group by flipped.verdict_id, atoms.question, atoms.slot, atoms.passage_id
),

-- Where the evidence, the date or an answer changed as well, the rules may have had no part in it.
flips as (
    select
        flipped.promotion_number,
        flipped.cause = 'rules'
        and flipped.verdict_id not in (
            select answers.verdict_id from answers
            where answers.has_changed
        ) as is_by_the_rules,
        struct_pack(
            flipped.claim,
            flipped.claim_id,
            was := flipped.previous_status,
            became := flipped.status,
            flipped.was_under,
            flipped.conflict_in_words,
            checks.speaker,
            checks.headline
        ) as flip
    from flipped
    left join checks on flipped.check_seq = checks.seq
),

effects as (
    select
        promotion_number,
        list(flip order by flip) filter (where is_by_the_rules) as flips,
        count(*) filter (where not is_by_the_rules) as other_flips
    from flips
    group by promotion_number
),

progress as (
    select
        promotion_number,
        count(*) as decided_again
    from decided_again
    group by promotion_number
),

-- A view has no clock. News is recent as of the last check, or of the promotion if none has followed it.
live as (
    select
        *,
        greatest(promoted_at, (select max(checks.checked_at) from checks))
        - to_days({{ env_var('TELLER_RECHECK_DAYS', '7') }}) as recent_from -- noqa: TMP
    from changes
    where replaced_at is null
),

waiting as (
    select
        live.seq as promotion_number,
        count(*) as undecided
    from live
    inner join news on live.recent_from <= greatest(news.last_seen_at, news.added_at)
    inner join verdicts on news.verdict_seq = verdicts.seq
    where news.outlets > 0 and verdicts.rule_set_id != live.rule_set_id
    group by live.seq
),

promotions as (
    select
        changes.seq as promotion_number,
        changes.promoted_at,
        {{ desk_day('changes.promoted_at') }} as day,
        changes.rule_set_id,
        changes.previous_rule_set_id,
        changes.reason,
        changes.replaced_at,
        coalesce(progress.decided_again, 0) as decided_again,
        coalesce(waiting.undecided, 0) as undecided,
        coalesce(effects.flips, []) as flips,
        coalesce(effects.other_flips, 0) as other_flips
    from changes
    left join progress on changes.seq = progress.promotion_number
    left join waiting on changes.seq = waiting.promotion_number
    left join effects on changes.seq = effects.promotion_number
)

select * from promotions
