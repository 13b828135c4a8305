-- Stands for a feed's bytes and the code that read them, so that an unchanged feed is not parsed again.
alter table raw.fetch_attempts add column body_hash varchar;
-- The reranker's logit, so that a verdict's passages can be read again with no search.
alter table raw.citations add column reranked double;
