"""What the engineer on call should know, read from the marts."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from teller.publish.health import lasting_feed_fault, lasting_source_fault, named_faults
from teller.publish.page import age, counted
from teller.warehouse.connection import Reader
from teller.workspace import Workspace

_LATE_AFTER = timedelta(hours=1)
RECOVERY = "recover"
"""The step of the one incident that is not a failure."""
_BACKLOG_AFTER = timedelta(hours=6)
_NAMED = 10


@dataclass(frozen=True)
class Alert:
    name: str
    """Each name is sent at most once a day."""
    problem: str
    remedy: str
    about: str = ""
    """Tells it from another of the same name on one day."""


def incident_alert(step: str, problem: str) -> Alert:
    if step == RECOVERY:
        return Alert("the warehouse was recovered", problem, "`teller doctor` checks the rest.")
    return Alert(f"{step} failed", problem, "That DAG's page in Airflow says what to do.")


def read_alerts(db: Reader, workspace: Workspace) -> Iterator[Alert]:
    now, config = workspace.now().replace(tzinfo=None), workspace.config
    today = datetime.combine(workspace.today(), config.delivery.at, config.desk.timezone)
    query = """
        select step, arg_max(message, happened_at) as message from incidents
        where happened_at between ? and ? group by step
    """
    for row in db.rows(query, [now - _LATE_AFTER, now]):
        yield incident_alert(row["step"], row["message"])
    query = "from failures where first_failed_at between ? and ? order by first_failed_at desc"
    if failed := db.rows(query, [now - timedelta(days=1), now]):
        latest = "the {kind} {item!r}. {cause}".format(**failed[0])
        problem = f"{counted(len(failed), 'item')} set aside in the last day, most recently {latest}"
        yield Alert("items were set aside", problem, '`teller sql "from failures"` gives each cause.')
    has_run = db.value("select count(*) from feed_health where last_attempt_at is not null")
    is_out = (workspace.reports / workspace.today().isoformat() / "index.html").exists()
    if has_run and not is_out and workspace.now() > today + _LATE_AFTER:
        yield Alert(
            "the report is late",
            "Today's report has not been written.",
            "`teller report` writes it, or says why not.",
        )
    for row in db.rows(
        "select source, last_error from evidence_health where needs_attention order by source"
    ):
        yield Alert(
            f"the source {row['source']} needs attention",
            f"{row['source']}: {row['last_error']}",
            "Its stored documents are kept. Mend the cause, and run `teller evidence refresh`.",
        )
    for mart, noun, command, fault_of in (
        ("feed_health order by title, url", "feed", "feeds", lasting_feed_fault),
        ("evidence_health order by source", "source", "evidence", lasting_source_fault),
    ):
        rows = db.rows(f"from {mart}")
        if faults := named_faults(rows, fault_of, now):
            more = [f"And {len(faults) - _NAMED:,} more."] * (len(faults) > _NAMED)
            yield Alert(
                f"stale {noun}s",
                " ".join([*faults[:_NAMED], *more]),
                f"Mend what each one names, or see that Teller is running. `teller {command} list` has more.",
                # The day's alert about one dead feed must not hide the loss of them all.
                about="all" * all(fault_of(each, now) for each in rows),
            )
    (backlog,) = db.rows("select count(*) as claims, min(waiting_since) as since from backlog")
    if backlog["claims"] and now - backlog["since"] > _BACKLOG_AFTER:
        problem = (
            f"{counted(backlog['claims'], 'claim')} unscored, the oldest for {age(now - backlog['since'])}."
        )
        yield Alert(
            "the backlog is growing", problem, "Raise scoring.budget_minutes, or add scoring workers."
        )


def read_metrics(db: Reader, workspace: Workspace) -> dict[str, float]:
    """Today's throughput and cache hits, and the whole backlog."""
    (row,) = db.rows(
        """
        select
            sum(claims) filter (day = $day) as claims_scored,
            sum(backlog) as backlog,
            60 * claims_scored / nullif(sum(model_seconds) filter (day = $day), 0) as claims_a_minute,
            max(cache_hit_rate) filter (day = $day) as cache_hit_rate
        from throughput
        """,
        {"day": workspace.today()},
    )
    return {name: float(value or 0) for name, value in row.items()}
