-- The point on which a contradicted or disputed claim and a source differ.
alter table raw.verdicts add column conflict struct(kind varchar, claimed varchar, stated varchar);
alter table raw.verdicts add column conflict_in_words varchar;

-- `risk` is `rule_risk` moved to `base_rate`. In earlier rows both are null, and `risk` is the rules' own.
alter table raw.verdicts add column rule_risk double;
alter table raw.verdicts add column base_rate double;

-- The share of false claims that a rule set's new rules were fitted at. Null in earlier rows.
alter table raw.rule_sets add column base_rate double;

-- Each base rate that has been in force, with the setting and the spot checks that it came from.
create table raw.base_rates (
    seq bigint not null default nextval('raw.seq'),
    recorded_at timestamptz not null,
    base_rate double not null,
    setting double not null,
    spot_checks integer not null,
    ruled_false integer not null
);

-- The context that a claim was checked in. Earlier checks take that of the claim's first sighting.
alter table raw.checks add column headline varchar;
alter table raw.checks add column said_at timestamptz;
alter table raw.checks add column speaker varchar;

update raw.checks set headline = firsts.headline, said_at = firsts.seen_at, speaker = firsts.speaker
from (
    select distinct on (claim_id) claim_id, nullif(title, '') as headline, seen_at, speaker
    from raw.sightings
    inner join (select article_id, max(reading) as reading from raw.extractions group by all)
        using (article_id, reading)
    inner join (select article_id, arg_max(title, seq) as title from raw.article_versions group by all)
        using (article_id)
    order by claim_id, seen_at, seq
) as firsts
where checks.claim_id = firsts.claim_id;
