-- The passage that answers a round's question, and those that a published explanation cites beyond its verdict's.
alter table raw.drafts add column looked_up struct(text varchar, name varchar, url varchar)[];
alter table raw.explanations add column looked_up struct(text varchar, name varchar, url varchar)[];
-- What a rationale's label was read from: -1 for false, to 1 for true.
alter table raw.drafts add column lean double;
