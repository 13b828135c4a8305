-- The views of the `live` schema, which give each thing as it stands now. The whole schema is made again from
-- this file whenever it changes, so edit it in place. Migrations change tables, and must not read these views.
--
-- Large tables are joined to their latest row's number, since a window function would sort a year of history.

-- The feeds that the desk follows.
create view live.feeds as
select feed_id, url, title, satire, typed
from (select * from raw.feed_versions qualify seq = max(seq) over (partition by feed_id))
where not removed;

-- How each feed's polls have gone.
create view live.feed_states as
with successes as (
    select feed_id, max(seq) as success_seq
    from raw.fetch_attempts
    where outcome <> 'error'
    group by feed_id
)

select
    feed_id,
    arg_max(recorded_at, seq) as last_attempt_at,
    arg_max(outcome, seq) as last_outcome,
    arg_max_null(error, seq) as last_error,
    arg_max_null(not_before, seq) as not_before,
    arg_max(recorded_at, seq) filter (outcome <> 'error') as last_success_at,
    count(*) filter (seq > coalesce(success_seq, 0)) as consecutive_failures,
    arg_max(recorded_at, seq) filter (outcome = 'ok') as last_read_at,
    arg_max(recorded_at, seq) filter (new_articles > 0) as last_new_article_at,
    arg_max_null(entries, seq) filter (outcome = 'ok') as entries,
    arg_max_null(etag, seq) filter (outcome = 'ok') as etag,
    arg_max_null(last_modified, seq) filter (outcome = 'ok') as last_modified,
    arg_max_null(body_hash, seq) filter (outcome = 'ok') as body_hash
from raw.fetch_attempts
left join successes using (feed_id)
group by feed_id;

-- Each article's latest version.
create view live.articles as
with spans as (
    select max(seq) as seq, min(recorded_at) as first_seen_at, count(*) as versions
    from raw.article_versions
    group by article_id
),

names as (
    select site, arg_min(publisher, seq) as name
    from raw.publishers
    group by site
),

marks as (
    select feed_id, arg_max(satire, seq) as satire
    from raw.feed_versions
    group by feed_id
),

pages as (
    select article_id, arg_max_null(error, seq) as error
    from raw.page_attempts
    where article_id in (select article_id from raw.page_attempts where error is not null)
    group by article_id
)

select
    article_id, version_id, feed_id, coalesce(names.name, publisher) as publisher, title, url, published_at,
    language, text,
    -- A feed may be marked as satire after its articles were stored.
    case when marks.satire then 'satire' else skip_reason end as skip_reason,
    first_seen_at, recorded_at as version_seen_at, categories, text_source,
    case when text_source = 'summary' then coalesce(pages.error, text_note) end as text_note,
    site, versions
from raw.article_versions
inner join spans using (seq)
left join names using (site)
left join marks using (feed_id)
left join pages using (article_id);

-- Each article's latest reading for claims.
create view live.extractions as
select article_id, reading, version_id, skip_reason
from raw.extractions
where seq in (select max(seq) from raw.extractions group by article_id);

-- Where each claim appears, by those readings.
create view live.sightings as
select
    sightings.claim_id, sightings.article_id, extractions.version_id, articles.publisher, sightings.wording,
    sightings.speaker, sightings.seen_at, articles.title, articles.url, sightings.statement, sightings.part,
    sightings.start_offset, sightings.end_offset, articles.published_at
from raw.sightings as sightings
inner join live.extractions as extractions using (article_id, reading)
inner join live.articles as articles using (article_id);

-- Every sighting there has been, as it was last read, and the reading that ended it. A sighting keeps its seen_at
-- from one reading to the next, so a claim that an article drops and takes up again has two.
create view live.sighting_history as
with spells as (
    select
        claim_id, article_id, seen_at, max(reading) as reading, max(recorded_at) as last_read_at,
        arg_max(wording, seq) as wording, arg_max_null(speaker, seq) as speaker, arg_max(replaces, seq) as replaces
    from raw.sightings
    group by claim_id, article_id, seen_at
),

rereadings as (
    select
        article_id, reading, version_id, readings.skip_reason, readings.recorded_at as read_at,
        max(versions.recorded_at) as version_seen_at, arg_max(title, versions.seq) as title,
        arg_max(text_source, versions.seq) as text_source
    from raw.extractions as readings
    inner join raw.article_versions as versions using (article_id, version_id)
    where versions.seq < readings.seq and article_id in (select article_id from raw.extractions where reading > 1)
    group by all
),

endings as (
    select
        earlier.article_id, earlier.reading, earlier.title,
        coalesce(later.skip_reason, 'old') = 'old' and later.version_id != earlier.version_id as is_new_text,
        -- Reading the page in place of the feed's summary is no edit.
        is_new_text and (later.text_source is not distinct from earlier.text_source or later.title != earlier.title)
            as is_edited,
        if(is_new_text, later.version_seen_at, later.read_at) as ended_at
    from rereadings as earlier
    inner join rereadings as later on earlier.article_id = later.article_id and later.reading = earlier.reading + 1
),

successors as (
    select
        replaces as claim_id, article_id, reading - 1 as reading, arg_min(claim_id, seq) as replaced_by,
        arg_min(wording, seq) as new_wording
    from raw.sightings
    where replaces is not null
    group by replaces, article_id, reading
)

select
    claim_id, article_id, publisher, coalesce(endings.title, articles.title) as title, url, speaker, wording,
    seen_at, published_at, last_read_at, ended_at, is_edited, replaces, replaced_by, new_wording
from spells
inner join live.articles as articles using (article_id)
left join endings using (article_id, reading)
left join successors using (claim_id, article_id, reading);

-- The sentences that those readings did not take as claims.
create view live.set_aside as
select
    set_aside.article_id, articles.publisher, articles.title, articles.url, set_aside.wording, set_aside.reason,
    set_aside.part, set_aside.start_offset, set_aside.end_offset, set_aside.recorded_at as set_aside_at
from raw.set_aside as set_aside
inner join live.extractions using (article_id, reading)
inner join live.articles as articles using (article_id);

-- The claims that have changed since settled.claims was last brought up to date.
create view live.unsettled_ids as
with mark as (
    select coalesce(max(through_seq), -1) as through_seq from settled.mark
),

articles as (
    select article_id from raw.extractions where seq > (from mark)
    union all
    select article_id from raw.article_versions
    where seq > (from mark) or site in (select site from raw.publishers where seq > (from mark))
)

select claim_id from raw.claims where seq > (from mark)
union
select claim_id from raw.verdicts where seq > (from mark)
union
select claim_id from raw.checks where seq > (from mark)
union
select claim_id from raw.sightings where seq > (from mark)
union
select claim_id from raw.sightings semi join articles using (article_id);

-- Those claims' current state, worked out from their whole history. The outlet, speaker and times are of every
-- sighting there has been, and `outlets` counts those that stand.
create view live.unsettled_claims as
with wanted as materialized (
    from live.unsettled_ids
),

ever_seen as materialized (
    select seq, claim_id, article_id, reading, seen_at, speaker, replaces
    from raw.sightings semi join wanted using (claim_id)
),

-- live.sightings has the same rows, but would work out every article to give these few.
readings as (
    select article_id, arg_max(reading, seq) as reading
    from raw.extractions semi join ever_seen using (article_id)
    group by article_id
),

outlets as (
    select article_id, arg_max_null(site, seq) as site, arg_max_null(publisher, seq) as publisher
    from raw.article_versions semi join ever_seen using (article_id)
    group by article_id
),

seen as materialized (
    select
        seq, claim_id, article_id, seen_at, speaker, replaces, coalesce(name, publisher) as publisher,
        ever_seen.reading = readings.reading as stands
    from ever_seen
    inner join readings using (article_id)
    inner join outlets using (article_id)
    left join (select site, arg_min(publisher, seq) as name from raw.publishers group by site) using (site)
),

spread as (
    select
        claim_id, min(seen_at) as first_seen_at, max(seen_at) as last_seen_at, min(publisher) as publisher,
        min(speaker) as speaker, bool_or(stands) as stands, arg_max(replaces, seq) as replaces,
        min(publisher) != max(publisher) or count(*) > 1 and count(speaker) > 0 as is_shared
    from seen
    group by claim_id
),

-- Most claims are in one outlet, and need no sorting or counting.
shared as (
    select
        claim_id, first(publisher order by seen_at, publisher) as publisher,
        first(speaker order by seen_at, publisher, article_id, seq desc) as speaker,
        count(distinct publisher) filter (stands) as outlets
    from seen
    where claim_id in (select claim_id from spread where is_shared)
    group by claim_id
),

replaced as (
    select replaces as claim_id, arg_max(claim_id, seq) as replaced_by
    from raw.sightings
    where replaces in (select claim_id from wanted)
    group by replaces
),

decided as (
    select claim_id, max(seq) as verdict_seq, min(recorded_at) as first_decided_at, count(*) as verdicts
    from raw.verdicts semi join wanted using (claim_id)
    group by claim_id
),

checked as (
    select claim_id, max(seq) as check_seq from raw.checks semi join wanted using (claim_id) group by claim_id
)

select
    claims.claim_id, claim, checkworthiness, recorded_at as added_at,
    coalesce(shared.publisher, spread.publisher) as publisher,
    coalesce(first_seen_at, recorded_at) as first_seen_at,
    coalesce(last_seen_at, recorded_at) as last_seen_at,
    coalesce(shared.outlets, stands::bigint, 0) as outlets,
    -- True once every article that carried the claim has been edited to drop it.
    coalesce(not stands, false) as withdrawn,
    replaces, verdict_seq, first_decided_at, coalesce(verdicts, 0) as verdicts, check_seq,
    if(shared.claim_id is null, spread.speaker, shared.speaker) as speaker, replaced_by
from (from raw.claims semi join wanted using (claim_id)) as claims
left join spread on claims.claim_id = spread.claim_id
left join shared on claims.claim_id = shared.claim_id
left join replaced on claims.claim_id = replaced.claim_id
left join decided on claims.claim_id = decided.claim_id
left join checked on claims.claim_id = checked.claim_id;

-- Every claim's current state.
create view live.claims as from settled.claims;

-- The places that trusted sources are read from.
create view live.origins as
select origin_id, source, kind, options
from (select * from raw.origin_versions qualify seq = max(seq) over (partition by origin_id))
where not removed;

-- The document that each origin holds under each key.
create view live.holdings as
select source, origin_id, key, document_id
from (select * from raw.holdings qualify seq = max(seq) over (partition by origin_id, key))
inner join live.origins using (origin_id)
where document_id is not null;

-- The passages that can be cited.
create view live.passages as
select passage_id, document_id, source, passages.text, title, url, published_at, review, start_offset
from raw.passages as passages
inner join raw.documents using (document_id)
where document_id in (select document_id from live.holdings);

-- The series that can be cited.
create view live.series as
select series_id, measure_id, source, title, labels, headings, place, unit, url
from raw.series
where
    seq in (select max(seq) from raw.series group by series_id)
    and series_id in (select unnest(series_ids) from raw.table_series semi join live.holdings using (document_id));

-- Each claim's latest verdict.
create view live.verdicts as
select * from raw.verdicts where seq in (select max(seq) from raw.verdicts group by claim_id);

-- Each verdict's atoms, less those that a later answer replaced.
create view live.atoms as
select atoms.* from raw.atoms as atoms anti join raw.replaced_atoms on atoms.seq = atom_seq;

-- Each claim's latest ruling, unless it was undone.
create view live.rulings as
select claim_id, ruling, editor, reason, recorded_at as ruled_at
from (select * from raw.rulings qualify seq = max(seq) over (partition by claim_id))
where ruling is not null;

-- The claims that every trusted fact-check rates true, or every one false.
create view live.rated_claims as
select review.claim as claim, min(review.rating) as label
from raw.documents semi join live.holdings using (document_id)
where review is not null
group by review.claim
having count(distinct review.rating) = 1 and label in ('true', 'false');

-- What training learns from. A ruling outranks a file, and misleading or dismissed leaves no label.
-- A label from a fact-check is what the trusted fact-checks say today.
create view live.labels as
select claim_id, ruling as label, ruled_at as labelled_at
from live.rulings
where ruling in ('true', 'false')
union all
select claim_id, arg_max(label, seq), arg_max(coalesce(labelled_at, recorded_at), seq)
from raw.imported_labels
where evidence_before is null and claim_id not in (select claim_id from live.rulings)
group by claim_id
union all
select claim_id, any_value(rated.label), min(labelled_at)
from raw.imported_labels
inner join raw.claims using (claim_id)
inner join live.rated_claims as rated using (claim)
where evidence_before is not null and claim_id not in (select claim_id from live.rulings)
group by claim_id;

-- The items that are set aside, and since when.
create view live.failures as
with mended as (
    select step, item_id, max(seq) as mended_seq from raw.failures where cause is null group by all
),
spells as (
    select max(seq) as seq, min(recorded_at) as first_failed_at
    from raw.failures left join mended using (step, item_id)
    where seq > coalesce(mended_seq, 0)
    group by step, item_id
)
select step, item_id, kind, item, attempt, tries, cause, first_failed_at, recorded_at as last_failed_at
from raw.failures inner join spells using (seq);

-- What last became of each link to a trusted host, while its article still makes it.
create view live.cited_pages as
with latest as (
    select max(seq) as seq, count(*) filter (state = 'failed') as failures
    from raw.cited_attempts
    group by article_id, link
),

lists as (
    select article_id, unnest(links) as link
    from raw.article_links
    where seq in (
        select max(seq) from raw.article_links semi join raw.cited_attempts using (article_id)
        group by article_id, found_in
    )
)

select article_id, link, state, cause, next_at, url, document_ids, failures, recorded_at as tried_at
from raw.cited_attempts
inner join latest using (seq)
semi join lists using (article_id, link);

-- Each article's story and voice.
create view live.placements as
select article_id, version_id, story_id, voice, published_at
from raw.placements
where seq in (select max(seq) from raw.placements group by article_id);

-- The echoes of claims, in articles as they read now.
create view live.echoes as
select claim_id, article_id, sentence from raw.echoes semi join live.placements using (article_id, version_id);

-- Who each article's speakers are.
create view live.identities as
select article_id, as_written, speaker_id, name, role, seq
from raw.identities
where seq in (select max(seq) from raw.identities group by article_id, as_written);

-- The claims that the desk or a trusted fact-checker calls false or misleading. Of two in the same words, the
-- desk's is given, and a fact-check of words that the desk has ruled true is left out.
create view live.ruled_claims as
with rulings as (
    select rulings.*, claim
    from (from raw.rulings qualify seq = max(seq) over (partition by claim_id)) as rulings
    inner join raw.claims using (claim_id)
),

ruled as (
    select
        claim, claim_id, editor as ruled_by, ruling as rating, reason, null as url, recorded_at as ruled_at, seq
    from rulings
    where ruling in ('false', 'misleading')
    union all
    select review.claim, null, review.checker, review.wording, null, url, published_at, held.seq
    from raw.documents
    inner join (
        select document_id, max(seq) as seq from raw.holdings
        where document_id in (select document_id from live.holdings)
        group by document_id
    ) as held using (document_id)
    where review.rating in ('false', 'mixed')
        and review.claim not in (select claim from rulings where ruling = 'true')
)

select left(md5(claim), 20) as ruled_id, *
from ruled
qualify row_number() over (partition by claim order by claim_id is null, seq) = 1;

-- Each repeat, discrepancy and correction in its latest state.
create view live.findings as
select * exclude (seq, recorded_at)
from raw.findings
inner join (
    select max(seq) as seq, min(recorded_at) as found_at
    from raw.findings
    group by finding_id
) using (seq);

-- The findings that an editor has dismissed, and not restored.
create view live.dismissals as
select finding_id, decision, editor, reason, recorded_at as dismissed_at, seq
from (from raw.dismissals qualify seq = max(seq) over (partition by finding_id))
where decision is not null;

-- The beats that each claim and finding was last sorted into.
create view live.beat_marks as
select item_id, recipe, beats
from raw.beat_marks
where seq in (select max(seq) from raw.beat_marks group by item_id);
