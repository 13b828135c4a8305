-- Whom the claim's first sighting quotes, and the claim that an edit last put in its place.
alter table settled.claims add column speaker varchar;
alter table settled.claims add column replaced_by varchar;

-- A claim's first sighting now counts even when its article has been edited. With no mark, all are worked out anew.
delete from settled.mark;
