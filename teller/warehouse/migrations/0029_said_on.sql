-- When the claim was taken to have been said, or 'unknown'. Null in verdicts from before this was kept.
alter table raw.verdicts add column said_on varchar;
