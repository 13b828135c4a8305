with claims as (
    select * from {{ ref('stg_claims') }}
),

history as (
    select * from {{ ref('verdict_history') }}
),

rulings as (
    select * from {{ ref('stg_rulings') }}
),

flips as (
    select
        claim_id,
        decided_at as changed_at,
        cause,
        previous_status as was,
        status as became,
        if(cause = 'rules', rule_set_id, null) as detail
    from history
    where status <> previous_status
),

corrections as (
    select
        claims.claim_id,
        newer.decided_at as changed_at,
        'article' as cause,
        older.status as was,
        newer.status as became,
        replaced.claim as detail
    from claims
    inner join claims as replaced on claims.replaces = replaced.claim_id
    inner join history as newer on claims.claim_id = newer.claim_id and newer.version = 1
    left join history as older on replaced.claim_id = older.claim_id and older.is_current
),

decisions as (
    select
        claim_id,
        ruled_at as changed_at,
        'editor' as cause,
        lag(ruling) over (partition by claim_id order by seq) as was,
        ruling as became,
        concat_ws(': ', editor, reason) as detail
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
        changes.detail
    from changes
    inner join claims on changes.claim_id = claims.claim_id
)

select * from described
