"""The Start page: what a new desk still needs, and its first report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Literal, Protocol, get_args

from fastapi import APIRouter, Depends
from fastapi.responses import Response

from teller.desk.setup.asking import Editor, ask_for, refused
from teller.desk.view import View, open_view
from teller.desk.visits import Form, Here, Visit
from teller.errors import InputError
from teller.warehouse.changes import Change
from teller.warehouse.requests import FeedKind, SourceKind

STAGES = {
    "ingest_feeds": "Reading the feeds and finding their claims",
    "refresh_evidence": "Reading the trusted sources",
    "score_claims": "Checking the claims",
    "publish_reports": "Writing the report",
}
"""By DAG."""

_COUNTS = """
select
    (select count(*) from feed_health) as feeds,
    (select count(*) from feed_health where last_error is not null) as failing_feeds,
    (select count(*) from evidence_health) as sources,
    (select count(*) from evidence_health where last_success_at is null) as unread_sources,
    (select count(*) from articles) as articles,
    (select count(*) from verdicts where outlets > 0) as checked,
    (select count(*) from backlog) as unchecked,
    (select min(first_seen_at) from articles) as first_article_at,
    (select min(decided_at) from verdict_history semi join claim_outlets using (claim_id)) as first_verdict_at
"""

routes = APIRouter()


@dataclass(frozen=True)
class Run:
    state: Literal["queued", "running", "success", "failed", "paused"]
    """`paused` is for a DAG that is switched off, and so starts no run."""
    ended_at: datetime | None = None


class Scheduler(Protocol):
    def start(self, dag_ids: Sequence[str]) -> None:
        """Raises `InputError` if it cannot."""

    def latest_runs(self, dag_ids: Sequence[str]) -> Mapping[str, Run]:
        """A run that is due but not yet made counts as queued."""


def scheduler() -> Scheduler | None:
    """Whoever mounts the pages overrides this dependency."""
    return None


_Scheduler = Annotated[Scheduler | None, Depends(scheduler)]


@routes.get("/start")
def start(visit: Here, runner: _Scheduler) -> Response:
    return _page(visit, runner)


@routes.post("/start")
def run_now(visit: Editor, form: Form, runner: _Scheduler) -> Response:
    """Each DAG wakes the next, so only the first are started."""
    with open_view(visit.workspace) as view:
        (counts,), is_changing = view.db.rows(_COUNTS), _is_changing(view)
    try:
        if is_changing:
            raise InputError("Feeds or sources are still being added. Try again when that is done.")
        if not counts["feeds"]:
            raise InputError("There is nothing to read yet: add a feed first.")
        if runner is None:
            raise InputError("These pages are not served by Airflow, so they cannot start a run.")
        runner.start(["ingest_feeds", *["refresh_evidence"] * bool(counts["unread_sources"])])
    except InputError as error:
        return refused(_page(visit, runner, str(error)))
    return ask_for(visit, "run", "A run", [vars(Change("A run", "started"))], "/start")


def _is_changing(view: View) -> bool:
    return any(each.kind in (*get_args(FeedKind), *get_args(SourceKind)) for each in view.pending)


def _page(visit: Visit, runner: Scheduler | None, mistake: str = "") -> Response:
    # The runs first: one ends only after it has swapped the snapshot.
    runs = runner.latest_runs(list(STAGES)) if runner else {}
    with open_view(visit.workspace) as view:
        (counts,), is_changing = view.db.rows(_COUNTS), _is_changing(view)
        causes = view.db.rows(
            "select step, arg_max(message, happened_at) as cause from incidents group by step"
        )
    # Airflow writes a report when it first starts, of nothing. The first that counts has the news in it.
    news_at = counts["first_verdict_at"] or (None if counts["unchecked"] else counts["first_article_at"])
    written = [each.stat().st_mtime for each in visit.workspace.reports.glob("????-??-??/index.html")]
    delivery = visit.workspace.config.delivery
    return visit.page(
        "start.html",
        counts=counts,
        recipients=len(delivery.recipients),
        has_webhook=delivery.webhook != "off",
        has_report=news_at is not None and max(written, default=0) >= news_at.replace(tzinfo=UTC).timestamp(),
        stages=[(dag_id, doing, runs[dag_id]) for dag_id, doing in STAGES.items() if dag_id in runs],
        causes={each["step"]: each["cause"] for each in causes},
        is_changing=is_changing,
        is_running=any(each.state in ("queued", "running") for each in runs.values()),
        mistake=mistake,
    )
