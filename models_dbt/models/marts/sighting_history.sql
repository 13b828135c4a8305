with sightings as not materialized (
    select * from {{ ref('stg_sighting_history') }}
),

corrections as (
    select * from {{ ref('int_corrections') }}
),

identities as not materialized (
    select * from {{ ref('stg_identities') }}
),

-- A fact that is corrected in several sentences has one finding, which quotes the first of them.
matched as (
    select
        sightings.*,
        identities.speaker_id,
        list_extract([
            each.finding_id for each in corrections.corrections -- noqa: RF01
            if each.later.written_at between sightings.last_read_at and sightings.ended_at and ( -- noqa: RF01
                contains(each.earlier.sentence, sightings.wording) -- noqa: RF01
                or contains(sightings.wording, each.earlier.sentence) -- noqa: RF01
                or (
                    contains(sightings.wording, each.earlier.words) -- noqa: RF01
                    and contains(sightings.new_wording, each.later.words) -- noqa: RF01
                    and not (
                        contains(sightings.new_wording, each.earlier.words) -- noqa: RF01
                        and contains(sightings.wording, each.later.words) -- noqa: RF01
                    )
                )
            )
        ], 1) as finding_id
    from sightings
    left join corrections on sightings.article_id = corrections.article_id
    left join identities
        on sightings.article_id = identities.article_id and sightings.speaker = identities.as_written
)

select
    claim_id,
    article_id,
    publisher,
    title,
    url,
    speaker,
    speaker_id,
    wording,
    seen_at,
    coalesce(seen_at = published_at, false) as is_dated,
    row_number() over (partition by claim_id order by seen_at, publisher, article_id) = 1 as is_first,
    case
        when ended_at is null then 'standing'
        when not is_edited then 'set_aside'
        when finding_id is not null then 'corrected'
        when replaced_by is not null then 'replaced'
        else 'dropped'
    end as state,
    ended_at,
    replaces,
    replaced_by,
    new_wording,
    finding_id
from matched
