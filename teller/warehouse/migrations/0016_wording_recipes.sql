-- Which recipe made a wording's key and buckets. Null is the first. A new recipe adds a row for each wording.
alter table raw.wordings add column recipe varchar;
