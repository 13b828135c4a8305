-- Verdicts with no base rate are from releases that named no conflict.
select verdict_id
from {{ new_rows(ref('verdict_history')) }}
where base_rate is not null and (status in ('contradicted', 'disputed')) <> (conflict is not null)
