with changes as (
    select * from {{ ref('stg_changes') }}
),

requests as (
    select * from {{ ref('stg_requests') }}
),

credited as (
    select
        changes.change_id,
        changes.request_id,
        requests.kind,
        requests.made_by,
        requests.made_at,
        changes.item,
        changes.outcome,
        changes.old_value,
        changes.new_value,
        changes.note,
        changes.is_private
    from changes
    inner join requests on changes.request_id = requests.request_id
)

select * from credited
