"""The desk's base rate: the spot checks that bear on it, and the rate in force."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from teller.decision.base_rates import ENOUGH_SPOT_CHECKS, SpotChecks
from teller.warehouse.connection import Reader

_LOOKED_BACK = timedelta(days=365)

# The spot_checks mart offers the three claims of each day with the lowest hashes. Later claims displace
# earlier ones, so this takes every claim that was among the three when it was found.
_SPOT_CHECKS = """
with news as materialized (
    select claim_id, md5(claim_id) as lot, added_at, verdict_seq from live.claims
    where outlets > 0 and added_at >= $since
),

picks as (
    select lot from news
    qualify lot in min(lot, 3) over (partition by timezone($zone, added_at)::date order by added_at)
),

described as (
    select
        ruling, accusations.seq is not null as is_accused,
        lot in (from picks) and ruling in ('true', 'false', 'misleading') as is_counted
    from news
    left join live.rulings using (claim_id)
    left join (select seq from raw.verdicts where status in ('contradicted', 'disputed')) as accusations
        on verdict_seq = accusations.seq
)

select
    count(*) filter (is_counted) as ruled,
    count(*) filter (is_counted and ruling = 'false') as "false",
    count(*) filter (is_counted and is_accused) as accused_ruled,
    count(*) filter (is_counted and is_accused and ruling = 'false') as accused_false,
    coalesce(avg(is_accused::int), 0) as accused_share
from described
"""


def spot_checks(db: Reader, now: datetime, zone: ZoneInfo) -> SpotChecks:
    """Those of the last year. They are not looked for until the desk has made enough rulings of any kind."""
    if db.value("select count(*) from live.rulings") < ENOUGH_SPOT_CHECKS:
        return SpotChecks()
    return db.records(SpotChecks, _SPOT_CHECKS, {"since": now - _LOOKED_BACK, "zone": zone.key})[0]


def base_rate_in_force(db: Reader) -> dict[str, Any] | None:
    query = "select base_rate, setting from raw.base_rates order by seq desc limit 1"
    return next(iter(db.rows(query)), None)
