with claims as not materialized (
    select * from {{ ref('stg_claims') }}
),

verdicts as not materialized (
    select * from {{ ref('stg_verdicts') }}
),

history as not materialized (
    select * from {{ ref('int_verdict_versions') }}
),

quotes as not materialized (
    select * from {{ ref('int_quotes') }}
),

rulings as (
    select * from {{ ref('stg_rulings') }}
),

flipped as (
    select * from history
    where status <> previous_status
),

-- A passage that only one of the two verdicts read.
moved_passages as (
    select
        flipped.verdict_id,
        quotes.source,
        bool_or(quotes.verdict_id = flipped.verdict_id) as is_new
    from flipped
    cross join unnest([flipped.verdict_id, flipped.previous_verdict_id]) as sides (verdict_id)
    inner join quotes on sides.verdict_id = quotes.verdict_id
    group by flipped.verdict_id, quotes.source, quotes.passage_id
    having count(*) = 1
),

moved_sources as (
    select
        verdict_id,
        concat_ws(
            ' ',
            'New from ' || string_agg(distinct source, ', ' order by source) filter (where is_new) || '.',
            'No longer cited from '
            || string_agg(distinct source, ', ' order by source) filter (where not is_new)
            || '.'
        ) as detail
    from moved_passages
    group by verdict_id
),

flips as (
    select
        flipped.claim_id,
        flipped.decided_at as changed_at,
        flipped.cause,
        flipped.previous_status as was,
        flipped.status as became,
        case flipped.cause
            when 'rules' then flipped.rule_set_id
            when 'revision' then flipped.revision
            else nullif(
                concat_ws(
                    ' ', moved_sources.detail, if(flipped.has_other_rules, 'The rules changed too.', null)
                ),
                ''
            )
        end as detail,
        flipped.seq,
        flipped.conflict_in_words
    from flipped
    left join moved_sources on flipped.verdict_id = moved_sources.verdict_id
),

replacements as (
    select
        claim_id,
        replaces,
        min(seq) as seq,
        min(stored_at) as stored_at
    from {{ ref('stg_past_sightings') }}
    where replaces is not null
    group by claim_id, replaces
),

-- Another outlet may have made the new claim, and had its verdict, long before the edit.
edits as (
    select
        replacements.claim_id,
        replacements.replaces,
        greatest(replacements.stored_at, min(verdicts.decided_at)) as changed_at,
        greatest(replacements.seq, min(verdicts.seq)) as seq
    from replacements
    inner join verdicts on replacements.claim_id = verdicts.claim_id
    group by replacements.claim_id, replacements.replaces, replacements.seq, replacements.stored_at
),

corrections as (
    select
        edits.claim_id,
        edits.changed_at,
        'article' as cause,
        arg_max(older.status, older.seq) as was,
        arg_max(newer.status, newer.seq) as became,
        replaced.claim as detail,
        edits.seq,
        arg_max_null(newer.conflict_in_words, newer.seq) as conflict_in_words
    from edits
    inner join claims as replaced on edits.replaces = replaced.claim_id
    inner join verdicts as newer on edits.claim_id = newer.claim_id and edits.seq >= newer.seq
    left join verdicts as older on edits.replaces = older.claim_id and edits.seq >= older.seq
    group by all
),

decisions as (
    select
        claim_id,
        ruled_at as changed_at,
        'editor' as cause,
        lag(ruling) over (partition by claim_id order by seq) as was,
        ruling as became,
        concat_ws(': ', editor, reason) as detail,
        seq,
        null as conflict_in_words
    from rulings
),

changes as (
    select * from flips
    union all
    select * from corrections
    union all
    select * from decisions
),

described as (
    select
        changes.claim_id,
        claims.claim,
        changes.changed_at,
        {{ desk_day('changes.changed_at') }} as day,
        changes.cause,
        changes.was,
        changes.became,
        changes.detail,
        changes.seq as change_number,
        changes.conflict_in_words,
        if(claims.publisher is null, checks.speaker, claims.speaker) as speaker,
        checks.headline
    from changes
    inner join claims on changes.claim_id = claims.claim_id
    left join {{ ref('stg_checks') }} as checks on claims.check_seq = checks.seq
)

select * from described
