"""What the daily report says, read from the marts and from nothing else."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any, ClassVar, get_args

from teller.decision.status import Status
from teller.publish.claims import add_details
from teller.publish.health import feed_fault, named_faults, source_fault, was_read
from teller.publish.lead import IN_PERIOD, Lead, open_period, read_lead
from teller.publish.mart_times import start_of
from teller.publish.page import age, counted
from teller.publish.sums import HAS_CHOSEN_START, WAS_REVISED_LATER
from teller.warehouse.connection import Reader
from teller.workspace import Workspace

FEATURED = 15
_FAULTS_TOLD = 5
_TREND_DAYS = 14
_WEEKS_SHOWN = timedelta(weeks=8)

Rows = list[dict[str, Any]]


_CITED = "from cited_pages semi join articles using (article_id) where tried_at between $start and $end"
RANKING = "coalesce(ruling in ('true', 'dismissed'), false), priority desc, last_seen_at desc, claim_id"
_ACCUSED = ("contradicted", "disputed")

_IS_SUPPORTED = "ruling is null and not is_opposed and status = 'supported'"
_HAS_CAVEAT = f"coalesce({HAS_CHOSEN_START} or {WAS_REVISED_LATER}, false)"
# A revision leaves an older claim's status as it was, so that claim is not otherwise in the period.
_CAVEATS = f"""
select *, count(*) over () as found from verdicts
where outlets > 0 and first_seen_at <= $end and calculation is not null and {_IS_SUPPORTED} and {_HAS_CAVEAT}
    and (
        claim_id in (select claim_id from in_period)
        or ({WAS_REVISED_LATER} and decided_at between $start and $end)
    )
order by {RANKING}
"""
_BY_STANDING = ", ".join(
    f"""count(*) filter (standing = '{each}') as "{each}" """
    for each in (*get_args(Status), "false", "misleading", "true", "dismissed")
)
# Claims are counted as they stand now, so that the last two days are the new ones among those `IN_PERIOD`.
_TREND = f"""
with days as (select unnest($days) as day, unnest($starts) as began_at),
claims as (
    select day, coalesce(ruling, status) as standing, setting
    from (
        from verdicts
        where outlets > 0 and first_seen_at <= $end and first_decided_at between list_min($starts) and $end
    )
    asof join days on first_decided_at >= began_at
)
select day, count(standing) as total, count(*) filter (setting = 'evidence') as with_evidence, {_BY_STANDING}
from days left join claims using (day) group by day order by day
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
    """The period's claims by ruling, and those with none by status."""
    with_evidence: int
    featured: Rows
    """The first of the claims that are repeats, contradicted or disputed, or ruled false or misleading."""
    others: Rows
    """The rest of them."""
    changes: Rows
    trend: Rows
    rules: Rows
    drift: Rows
    waiting: Rows
    accuracy: Rows
    atom_drift: Rows
    spot_checks: Rows
    failures: Rows = field(default_factory=list)
    """The items that were set aside in the period."""
    earlier_failures: int = 0
    findings: int = 0
    opposed: Rows = field(default_factory=list)
    """The first of the claims that something speaks against, though too weakly for an accusation."""
    supported: Rows = field(default_factory=list)
    """The first of the other supported claims."""
    base_rate: float | None = None
    cited_read: int = 0
    """How many pages that articles cite were read in the period."""
    cited_unread: Rows = field(default_factory=list)
    """Those that failed, or still wait."""
    caveats: Rows = field(default_factory=list)
    """The first of the supported claims whose start is chosen, or whose figures have since been revised."""
    lead: Lead = field(default_factory=Lead)
    beats: dict[str, Lead] = field(default_factory=dict)
    earlier_claims: int = 0
    """How many of the period's claims were first checked before it."""
    listed_apart: ClassVar[int] = 30

    @property
    def caveat_count(self) -> int:
        return self.caveats[0]["found"] if self.caveats else 0

    @property
    def outcome(self) -> str:
        """The day in a line. A day with gaps is never called quiet."""
        caveats = f" Supported with a caveat: {self.caveat_count:,}." if self.caveats else ""
        ruled = f" Still carried: {self.lead.rulings}." if self.lead.ruled else ""
        return self._found + ruled + caveats

    @property
    def _found(self) -> str:
        checked = counted(sum(self.counts.values()), "claim")
        if self.findings:
            return f"{counted(self.findings, 'finding')} in {checked}: {self.lead.kinds}."
        if not self.counts:
            return "No claim was checked in this period."
        if not self.is_whole:
            return f"Nothing was found in the {checked} checked, but the gaps may hide findings."
        return f"No findings in {checked}."

    @property
    def notable_changes(self) -> Rows:
        return Lead(changes=self.changes).notable_changes

    @property
    def heading(self) -> str:
        return "Everything ran." if self.is_whole else "This report has gaps."

    @property
    def health(self) -> str:
        read_at = [each["last_success_at"] for each in self.sources if each["last_success_at"]]
        ages = [f"evidence {age(self.made_at - min(read_at))} old"] if read_at else []
        if 0 < len(read_at) < len(self.sources):
            ages.insert(0, f"{len(read_at)} of {counted(len(self.sources), 'source')} read")
        cited = self.cited_read + len(self.cited_unread)
        pages = [f"{self.cited_read} of {counted(cited, 'cited page')} read"] if cited else []
        evidence = ", ".join([*ages, *pages]) or "no evidence to check against"
        quiet = self.feeds_read - sum(not self.fault(feed) for feed in self.feeds)
        feeds = f"{self.feeds_read} of {counted(len(self.feeds), 'feed')} read"
        feeds += f" ({quiet} gone quiet)" if quiet else ""
        failed = f", {counted(len(self.failures), 'item')} not read or checked" if self.failures else ""
        return f"{feeds}, {evidence}, {counted(self.backlog, 'claim')} waiting{failed}."

    @property
    def feeds_read(self) -> int:
        return sum(was_read(feed, self.made_at) for feed in self.feeds)

    @property
    def faults(self) -> list[str]:
        """A line for each feed or source that is failing, late or frozen."""
        return [
            *named_faults(self.feeds, feed_fault, self.made_at),
            *named_faults(self.sources, source_fault, self.made_at),
        ]

    @property
    def first_faults(self) -> list[str]:
        """As many as a message has room for."""
        items = (f"Set aside, in whole or in part: the {e['kind']} “{e['item']}”." for e in self.failures)
        faults = [*self.faults, *items]
        more = [f"The report names {len(faults) - _FAULTS_TOLD:,} more."] * (len(faults) > _FAULTS_TOLD)
        return [*faults[:_FAULTS_TOLD], *more]

    @property
    def is_whole(self) -> bool:
        """Nothing went wrong that could make a busy day look quiet."""
        gaps = self.backlog or self.unanswered or self.incidents or self.failed_tests or self.failures
        # Some cited pages are behind a paywall every day, so only the loss of them all is an outage.
        has_evidence = self.cited_read or (self.sources and not self.cited_unread)
        return bool(self.feeds and has_evidence and not self.faults and not gaps)

    def fault(self, health: dict[str, Any]) -> str | None:
        """What is wrong with a feed or a source, if anything."""
        return (feed_fault if "url" in health else source_fault)(health, self.made_at)


def featured_claim_ids(db: Reader, workspace: Workspace, *, only_doubted: bool = False) -> list[str]:
    """A doubted claim is one that a passage speaks against, however weakly."""
    doubted = f"and (is_opposed or status in {_ACCUSED})" if only_doubted else ""
    query = f"select claim_id {IN_PERIOD} {doubted} order by ruling is not null, {RANKING} limit {FEATURED}"
    return db.column(query, period_of(workspace))


def read_daily(db: Reader, workspace: Workspace) -> Daily:
    period, today = period_of(workspace), workspace.today()
    open_period(db, period)
    lead = read_lead(db, period)
    opposed, supported = (
        db.rows(f"from in_period where {wanted} order by {RANKING} limit {limit}")
        for wanted, limit in (
            (f"ruling is null and is_opposed and status not in {_ACCUSED}", Daily.listed_apart),
            (f"{_IS_SUPPORTED} and not {_HAS_CAVEAT}", Daily.listed_apart),
        )
    )
    caveats = db.rows(f"{_CAVEATS} limit {Daily.listed_apart}", period)
    add_details(db, [*opposed, *supported, *caveats])
    doubted = [
        each["verdict"]
        for story in lead.stories
        for each in story.findings
        if each["verdict"] and each["kind"] in ("repeat", *_ACCUSED)
    ]
    ranked = list({each["claim_id"]: each for each in (*doubted, *lead.ruled)}.values())
    # A claim that is a finding is not also listed as though it were none.
    opposed = [each for each in opposed if each["claim_id"] not in {e["claim_id"] for e in doubted}]
    counts = db.rows(
        """
        select
            coalesce(ruling, status) as standing, count(*) as claims,
            count(*) filter (setting = 'evidence') as with_evidence,
            count(*) filter (missing_atoms > 0) as unanswered,
            count(*) filter (first_decided_at < ?) as earlier
        from in_period group by standing order by standing
        """,
        [period["start"]],
    )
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
            # A message that did not go has alerts of its own, and leaves nothing unchecked.
            """
            select step, message, count(*) as times, max(happened_at) as last_at from incidents
            where happened_at between $start and $end and not is_delivery
            group by all order by last_at desc
            """,
            period,
        ),
        failed_tests=db.column(
            """
            select unnest(failures) from (
                from data_checks where suite != 'training' and checked_at between $start and $end
                qualify check_number = max(check_number) over (partition by suite)
            )
            """,
            period,
        ),
        earlier_claims=sum(row["earlier"] for row in counts),
        counts={row["standing"]: row["claims"] for row in counts},
        with_evidence=sum(row["with_evidence"] for row in counts),
        featured=ranked[:FEATURED],
        others=ranked[FEATURED:],
        changes=lead.changes,
        lead=lead,
        beats={name: read_lead(db, period, name) for name in workspace.config.beats},
        trend=_read_trend(db, workspace, period["end"]),
        rules=db.rows("select * from rules where is_live order by setting, label, weight desc, rule_id"),
        drift=db.rows(
            "select * from rule_drift where promoted_at between $start and $end and change != 'unchanged' "
            "order by promoted_at desc, setting, change, rule_id",
            period,
        ),
        waiting=db.rows("from rule_sets where state = 'waiting' order by created_at"),
        accuracy=db.rows(
            "from ruling_accuracy where week between ? and ? order by week desc",
            [today - _WEEKS_SHOWN, today],
        ),
        atom_drift=db.rows(
            "from atom_drift where week = date_trunc('week', ?::date) order by question", [today]
        ),
        spot_checks=db.rows(
            "select claim_id, claim, headline, publisher, speaker from spot_checks "
            "inner join in_period using (claim_id) where ruling is null order by day desc, claim_id limit 3"
        ),
        failures=db.rows(
            "from failures where first_failed_at between $start and $end order by kind, step, item", period
        ),
        earlier_failures=db.value(
            "select count(*) from failures where first_failed_at < ?", [period["start"]]
        ),
        findings=lead.count,
        opposed=opposed,
        supported=supported,
        caveats=caveats,
        base_rate=db.value("select base_rate from base_rates where is_current"),
        cited_read=db.value(f"select count(*) {_CITED} and state = 'read'", period),
        cited_unread=db.rows(
            f"select link, cause {_CITED} and state in ('failed', 'waiting') order by link", period
        ),
    )


def _read_trend(db: Reader, workspace: Workspace, end: datetime) -> Rows:
    days = [workspace.today() - timedelta(days=back) for back in reversed(range(_TREND_DAYS))]
    starts = [start_of(day, workspace.config.desk.timezone) for day in days]
    return db.rows(_TREND, {"days": days, "starts": starts, "end": end})


def period_of(workspace: Workspace) -> dict[str, Any]:
    """From the start of the desk's yesterday until now, in UTC with no zone, as the marts hold times."""
    start = start_of(workspace.today() - timedelta(days=1), workspace.config.desk.timezone)
    return {"start": start, "end": workspace.now().replace(tzinfo=None)}
