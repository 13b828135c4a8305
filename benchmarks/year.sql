-- A year of generated history that ends eight days before `ends`. About 2.5 claims an article, 10 atoms a claim,
-- and one claim in ten with evidence and a second verdict.
create temp macro id(kind, n) as left(md5(kind || n), 20);
create temp macro moment(n, total) as getvariable('ends') - interval 373 day + to_seconds((n / total * 365 * 86400)::bigint);
create temp view numbered as
select n, id('claim', n) as claim_id, id('article', n * 2 // 5) as article_id, moment(n, getvariable('claims')) as recorded_at
from range(getvariable('claims')) as numbers (n);

insert into raw.article_versions by name
select
    moment(n * 2.5, getvariable('claims')) as recorded_at, id('article', n) as article_id, id('version', n) as version_id,
    id('feed', n % 60) as feed_id, 'Outlet ' || n % 60 as publisher, 'Headline ' || md5(n::varchar) as title,
    'https://news.example/' || n as url, recorded_at as published_at, 'en' as language,
    repeat('Some words about ' || md5(n::varchar) || ' and what came of it. ', 25) as text, 'page' as text_source
from range(getvariable('claims') * 2 // 5) as numbers (n);

insert into raw.listings by name
select recorded_at, feed_id, article_id, id('guid', url) as guid_key, id('link', url) as link_key, id('title', url) as title_key
from raw.article_versions;

insert into raw.page_attempts by name select recorded_at, article_id, url, 'ok' as outcome from raw.article_versions;
insert into raw.extractions by name select recorded_at, article_id, 1 as reading, version_id from raw.article_versions;

insert into raw.fetch_attempts by name
select
    moment(n, getvariable('claims')) as recorded_at, id('feed', n % 60) as feed_id, '' as url, 'ok' as outcome, 0.2 as seconds,
    0 as new_articles, 0 as edited_articles
from range(getvariable('claims')) as numbers (n);

insert into raw.claims by name
select recorded_at, claim_id, 'The body known as ' || md5(n::varchar) || ' spent ' || n || ' pounds.' as claim, 0.7 as checkworthiness
from numbered;

insert into raw.wordings by name
select getvariable('recipe') as recipe, recorded_at, claim_id, claim as wording, id('key', claim_id) as wording_key, [(hash(claim_id, b) >> 4)::bigint for b in range(12)] as buckets
from raw.claims;

insert into raw.sightings by name
select recorded_at, claim_id, article_id, 1 as reading, claim as statement, claim as wording, 'text' as part, recorded_at as seen_at
from numbered inner join (select claim_id, claim from raw.claims) using (claim_id) order by n;

insert into raw.documents by name
select moment(0, 1) as recorded_at, id('document', n) as document_id, 'Archive' as source, repeat(md5(n::varchar) || ' ', 10) as text
from range(20000) as numbers (n);
insert into raw.passages by name
select recorded_at, document_id as passage_id, document_id, 0 as start_offset, text from raw.documents where source = 'Archive';

insert into raw.verdicts by name
select
    recorded_at, id('verdict', n || '/' || version) as verdict_id, claim_id, 'generated' as rule_set_id,
    if(version = 2, 'evidence', 'triage') as setting, if(version = 2 and n % 30 = 0, 'contradicted', 'unverified') as status,
    hash(n) % 1000 / 1000 as risk, 0 as margin, 'No rule holds.' as rule, version::varchar as evidence_hash, verdict_id as outcome_hash
from numbered, (values (1), (2)) as versions (version) where version = 1 or n % 10 = 0 order by n, version;

insert into raw.citations by name
select recorded_at, verdict_id, 1 as rank, id('document', seq % 20000) as passage_id, 'contradicts' as stance, 0.7 as similarity
from raw.verdicts where setting = 'evidence';
insert into raw.explanations by name select recorded_at, verdict_id, 'rule' as kind, rule as explanation from raw.verdicts;

insert into raw.checks by name
select recorded_at, claim_id, id('inputs', n) as inputs_hash, false as every_atom, n % 50 = 0 as audit, 0 as missing_atoms from numbered;

insert into raw.atoms by name
select
    recorded_at, verdict_id, 'question_' || q as question, id('question', q) as question_version, 0 as slot,
    if(q < 5, 'answered', 'not_asked') as state, if(q < 5, hash(seq, q) % 2000 / 1000 - 1, null) as value, q < 5 as used,
    if(q < 5, id(verdict_id, q), null) as prompt_hash, 'generated' as scorer
from (select recorded_at, verdict_id, seq, unnest(range(9)) as q from raw.verdicts);

insert into raw.rulings by name
select recorded_at, claim_id, 'false' as ruling, 'The editor' as editor, 'Checked.' as reason from numbered where n % 300 = 0;

-- Three articles to a story, all of them compared and searched already.
insert into raw.placements by name
select recorded_at, article_id, version_id, id('story', row_number() over (order by seq) // 3) as story_id, published_at
from raw.article_versions order by seq;
insert into raw.comparisons by name select max(recorded_at) as recorded_at, story_id, max(seq) as through_seq from raw.placements group by story_id;
insert into raw.repeat_searches by name select max(recorded_at) as recorded_at, nextval('raw.seq') as through_seq from raw.rulings;
