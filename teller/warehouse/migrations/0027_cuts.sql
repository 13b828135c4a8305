-- All three are null where a rule only weighs: in triage rules, and in evidence rules that have no cuts.
-- The least atom that meets the condition, or the greatest if its weight is negative.
alter table raw.rule_conditions add column cut double;
alter table raw.rule_conditions add column rule_risk double;
-- The rule's cuts as one line, which is also null if the thresholds do not let the rule give a status.
alter table raw.rule_conditions add column test varchar;
