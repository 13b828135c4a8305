"""The one list of a cycle's steps. `teller run` takes it from top to bottom, and the DAGs are made from it.

A step runs whatever became of those before it, and works with what there is. Functions are named and not
imported, so that Airflow parses the DAGs quickly.
"""

import logging
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from teller.pipeline.scoring.planning import Request
    from teller.workspace import Workspace

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CycleStep:
    name: str
    """Its task's id in Airflow."""
    function: str
    """Under `teller.pipeline`. It takes the workspace."""
    progress: str = ""
    """The line to log, formatted with the function's result."""
    optional: bool = False
    """Its failure is an incident in the report, but does not fail the run."""
    waits: bool = True
    """Most of its time goes to a model or the web, so it must not hold the writer's one slot."""

    def take(self, workspace: "Workspace") -> Any:
        result = _call(self.function, workspace)
        if self.progress:
            log.info(self.progress.format(result))
        return result


@dataclass(frozen=True)
class ScoringStep:
    """Under Airflow it is three tasks: plan_NAME, score_NAME for each batch, and commit_NAME."""

    name: str
    chooser: str = ""
    """The function that says which claims to score. With none, it is the news that is due."""
    optional: bool = False
    waits: bool = True

    def request(self, workspace: "Workspace") -> "Request | None":
        return _call(self.chooser, workspace) if self.chooser else None

    def take(self, workspace: "Workspace") -> None:
        scored = _call("scoring.committing:score_claims", workspace, self.request(workspace))
        log.info("Scored %d claims (%s)", scored, self.name)


REPORTING = "publish_reports"

CYCLE: dict[str, list[CycleStep | ScoringStep]] = {
    "desk_requests": [CycleStep("carry_out", "operations.requests:carry_out_requests")],
    "ingest_feeds": [
        CycleStep(
            "poll",
            "news.ingest:ingest_feeds",
            "Polled {0.feeds} feeds, {0.failed} failed: {0.new_articles} new articles, "
            "{0.edited_articles} edited",
        ),
        CycleStep("extract", "news.claims:extract_claims", "Found {0.new_claims} new claims"),
        CycleStep("group", "findings.grouping:group_articles", "Placed {0} articles in stories"),
        CycleStep(
            "follow_links",
            "evidence.cited_pages:follow_links",
            "Cited pages: {0.read} read, {0.failed} failed, {0.waiting} waiting, {0.skipped} skipped",
        ),
    ],
    "refresh_evidence": [
        CycleStep("read", "evidence.sources:read_sources"),
        CycleStep("look_up", "evidence.look_ups:look_up_claims"),
        CycleStep("index", "evidence.indexes:update_indexes"),
    ],
    "score_claims": [
        ScoringStep("news"),
        CycleStep("find_repeats", "findings.repeats:find_repeats", "Found {0} new repeats"),
        CycleStep(
            "compare", "findings.comparing:compare_stories", "Found {0} new discrepancies and corrections"
        ),
        CycleStep("sort_into_beats", "findings.beats:sort_into_beats"),
        CycleStep("send_urgent", "reporting.urgent:send_urgent_findings", optional=True),
        ScoringStep("featured", "reporting.reports:featured_request"),
        CycleStep("index_meanings", "findings.meanings:index_meanings", optional=True),
    ],
    REPORTING: [
        CycleStep("report", "reporting.reports:write_cycles_report", waits=False),
        CycleStep("deliver", "reporting.reports:deliver_report"),
        CycleStep("explain", "reporting.reports:explain_report", optional=True),
        CycleStep("back_up", "operations.backups:back_up_daily", waits=False),
        CycleStep("tidy", "operations.tidying:tidy", waits=False),
    ],
}
"""By the id of the DAG that takes them."""


def _call(function: str, *arguments: object) -> Any:
    return resolve_name(f"teller.pipeline.{function}")(*arguments)
