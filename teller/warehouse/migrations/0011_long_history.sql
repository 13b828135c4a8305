-- Views that give the same rows as before. A window function must sort every row and column that it is given,
-- which on a year of history takes seconds; a join to the latest row's number reads only what is asked for.
create or replace view live.extractions as
select article_id, reading, version_id, skip_reason
from raw.extractions
where seq in (select max(seq) from raw.extractions group by article_id);

create or replace view live.articles as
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

create or replace view live.feed_states as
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
    arg_max_null(last_modified, seq) filter (outcome = 'ok') as last_modified
from raw.fetch_attempts
left join successes using (feed_id)
group by feed_id;

-- Each row of raw.atoms that a later answer to the same question has taken the place of.
create table raw.replaced_atoms (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    atom_seq bigint not null
);

insert into raw.replaced_atoms (atom_seq, recorded_at)
select seq, lead(recorded_at) over (partition by verdict_id, question, slot order by seq) as replaced_at
from raw.atoms
qualify replaced_at is not null;

create or replace view live.atoms as
select atoms.* from raw.atoms as atoms anti join raw.replaced_atoms on atoms.seq = atom_seq;
