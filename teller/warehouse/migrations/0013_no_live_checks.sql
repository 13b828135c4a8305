-- A claim's latest check is found through settled.claims.check_seq.
drop view live.checks;
