"""One whole cycle, in the order that the DAGs take it."""

import logging
from collections.abc import Callable
from pathlib import Path

from teller.errors import InputError, TellerError
from teller.pipeline.evidence.indexes import update_indexes
from teller.pipeline.evidence.look_ups import look_up_claims
from teller.pipeline.evidence.sources import read_sources
from teller.pipeline.news.claims import extract_claims
from teller.pipeline.news.feeds import list_feeds
from teller.pipeline.news.ingest import ingest_feeds
from teller.pipeline.operations.alerts import raise_alerts
from teller.pipeline.operations.requests import carry_out_requests
from teller.pipeline.operations.tidying import tidy
from teller.pipeline.reporting.reports import (
    deliver_report,
    explain_report,
    featured_request,
    record_incident,
    write_report,
)
from teller.pipeline.scoring.committing import score_claims
from teller.pipeline.scoring.rules import open_panel
from teller.workspace import Workspace

log = logging.getLogger(__name__)


def run_cycle(workspace: Workspace) -> Path:
    """Returns the report's path. When a step fails the report goes out, saying so, and then this raises."""
    failures = check_news(workspace)
    path = workspace.reports / workspace.today().isoformat() / "index.html"
    for step in (write_report, deliver_report):
        failures += _attempt(workspace, "publish_reports", step)
    for failure in _attempt(workspace, "publish_reports", explain_report):
        log.warning("The report stands without a model's explanations. %s", failure)
    failures += _attempt(workspace, "tidy", tidy)
    raise_alerts(workspace)
    if failures:
        raise type(failures[0])(f"{failures[0]} The report is {path}" if path.exists() else str(failures[0]))
    return path


def check_news(workspace: Workspace) -> list[TellerError]:
    """Every step before the report. One that fails is recorded, and the next works with what there is."""
    if not list_feeds(workspace):
        raise InputError(
            "This workspace has no feeds: add one with `teller feeds add URL`, or try `teller demo`."
        )
    open_panel(workspace)  # a mistake in the questions file is better found before the polling
    steps: dict[str, Callable[[Workspace], object]] = {
        "desk_requests": carry_out_requests,
        "ingest_feeds": _ingest,
        "refresh_evidence": _refresh,
        "score_claims": _score,
    }
    return [failure for name, step in steps.items() for failure in _attempt(workspace, name, step)]


def _attempt(workspace: Workspace, name: str, step: Callable[[Workspace], object]) -> list[TellerError]:
    try:
        step(workspace)
    except TellerError as error:
        record_incident(workspace, name, str(error))
        return [error]
    return []


def _ingest(workspace: Workspace) -> None:
    polled = ingest_feeds(workspace)
    log.info(
        "Read %d of %d feeds: %d new articles, %d edited",
        polled.feeds - polled.failed,
        polled.feeds,
        polled.new_articles,
        polled.edited_articles,
    )
    log.info("Found %d new claims", extract_claims(workspace).new_claims)


def _refresh(workspace: Workspace) -> None:
    read_sources(workspace)
    update_indexes(workspace)


def _score(workspace: Workspace) -> None:
    log.info("Scored %d claims", score_claims(workspace))
    if look_up_claims(workspace):
        log.info("Scored %d claims again, after looking them up", score_claims(workspace))
    score_claims(workspace, featured_request(workspace))
