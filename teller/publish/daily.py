"""What the daily report says, read from the marts and from nothing else."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from teller.warehouse.connection import Reader
from teller.workspace import Workspace

FEATURED = 15
_LISTED = 1000
_TREND_DAYS = 14
_STALE_AFTER = timedelta(hours=24)

Rows = list[dict[str, Any]]

# News that was seen, or whose status or ruling changed, in the period. An editor's ruling sinks a claim.
_IN_PERIOD = """
from verdicts
where outlets > 0 and first_seen_at <= $end and (
    last_seen_at >= $start
    or claim_id in (
        select claim_id from verdict_history where version = 1 and decided_at between $start and $end
        union all
        select claim_id from verdict_changes where changed_at between $start and $end
    )
)
"""
_RANKED = f"""
select * {_IN_PERIOD}
order by
    ruling is not null,
    list_position(['contradicted', 'disputed', 'unverified', 'supported'], status),
    risk * checkworthiness * (1 + ln(outlets)) desc,
    claim_id
limit $most
"""


@dataclass(frozen=True)
class Daily:
    day: date
    since: datetime
    made_at: datetime
    feeds: Rows
    sources: Rows
    backlog: int
    unanswered: int
    unread_languages: int
    incidents: Rows
    failed_tests: list[str]
    counts: dict[str, int]
    with_evidence: int
    featured: Rows
    others: Rows
    changes: Rows
    trend: Rows
    rules: Rows
    drift: Rows

    @property
    def feeds_read(self) -> int:
        return sum(not self.fault(feed) for feed in self.feeds)

    @property
    def is_whole(self) -> bool:
        """Nothing went wrong that could make a busy day look quiet."""
        faults = any(map(self.fault, [*self.feeds, *self.sources]))
        gaps = self.backlog or self.unanswered or self.incidents or self.failed_tests
        return bool(self.feeds and self.sources and not faults and not gaps)

    def fault(self, health: dict[str, Any]) -> str | None:
        """What is wrong with a feed or a source, if anything."""
        if health["last_error"]:
            return str(health["last_error"])
        if health["last_success_at"] is None:
            return "It has not been read yet."
        return (
            "It has not been read for over a day."
            if self.made_at - health["last_success_at"] > _STALE_AFTER
            else None
        )


def featured_claim_ids(db: Reader, workspace: Workspace) -> list[str]:
    return [row["claim_id"] for row in db.rows(_RANKED, _period(workspace) | {"most": FEATURED})]


def read_daily(db: Reader, workspace: Workspace, failed_tests: list[str]) -> Daily:
    period = _period(workspace)
    ranked = db.rows(_RANKED, period | {"most": FEATURED + _LISTED})
    counts = db.rows(
        "select status, count(*) as claims, count(*) filter (setting = 'evidence') as with_evidence, "
        f"count(*) filter (missing_atoms > 0) as unanswered {_IN_PERIOD} group by status",
        period,
    )
    _add_details(db, ranked)
    return Daily(
        day=workspace.today(),
        since=period["start"],
        made_at=period["end"],
        feeds=db.rows("select * from feed_health order by title, url"),
        sources=db.rows("select * from evidence_health order by source"),
        backlog=db.value("select count(*) from backlog"),
        unanswered=sum(row["unanswered"] for row in counts),
        unread_languages=db.value(
            "select count(*) from articles "
            "where skip_reason = 'language' and first_seen_at between $start and $end",
            period,
        ),
        incidents=db.rows(
            "select step, message, count(*) as times, max(happened_at) as last_at from incidents "
            "where happened_at between $start and $end group by all order by last_at desc",
            period,
        ),
        failed_tests=failed_tests,
        counts={row["status"]: row["claims"] for row in counts},
        with_evidence=sum(row["with_evidence"] for row in counts),
        featured=ranked[:FEATURED],
        others=ranked[FEATURED:],
        changes=db.rows(
            "select * from verdict_changes where changed_at between $start and $end "
            "and (cause = 'editor' or claim_id in (select claim_id from sightings)) "
            "order by changed_at desc, claim",
            period,
        ),
        trend=db.rows(
            "select day, map(list(status), list(claims)) as claims from daily_verdicts "
            "where day between ? and ? group by day order by day",
            [workspace.today() - timedelta(days=_TREND_DAYS - 1), workspace.today()],
        ),
        rules=db.rows("select * from rules where is_live order by setting, label, weight desc, rule_id"),
        drift=db.rows(
            "select * from rule_drift where promoted_at between $start and $end and change != 'unchanged' "
            "order by promoted_at desc, setting, change, rule_id",
            period,
        ),
    )


def _period(workspace: Workspace) -> dict[str, Any]:
    """From the start of the desk's yesterday until now, in UTC with no zone, as the marts hold times."""
    start = datetime.combine(workspace.today() - timedelta(days=1), time(), workspace.config.desk.timezone)
    return {"start": start.astimezone(UTC).replace(tzinfo=None), "end": workspace.now().replace(tzinfo=None)}


def _add_details(db: Reader, claims: Rows) -> None:
    by_id = {claim["claim_id"]: claim for claim in claims}
    for mart, order in (("sightings", "seen_at, publisher"), ("citations", "stance = 'neutral', rank")):
        for claim in claims:
            claim[mart] = []
        query = f"select * from {mart} where claim_id in (select unnest(?::varchar[])) order by {order}"
        for row in db.rows(query, [list(by_id)]):
            by_id[row["claim_id"]][mart].append(row)
