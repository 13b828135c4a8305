-- For a claim whose words were already those of another event, the id of the first claim in those words.
alter table raw.claims add column same_words_as varchar;
