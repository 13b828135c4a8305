"""Testing the marts, writing the day's reports, and sending them."""

import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, datetime, time
from pathlib import Path

from teller.errors import InputError, TellerError
from teller.files import write_text
from teller.pipeline.reporting.delivering import send_beat, send_report
from teller.pipeline.reporting.explaining import explain_claims, worth_trying
from teller.pipeline.reporting.marts import build_marts, publish_snapshot
from teller.pipeline.scoring.planning import Request
from teller.publish.daily import Daily, Rows, featured_claim_ids, read_daily
from teller.publish.dbt import run_dbt
from teller.publish.digest import beat_digest, digest
from teller.publish.page import render
from teller.quality.daily_data import ingestion_suite, read_day, scoring_suite
from teller.quality.expectations import failures_of
from teller.warehouse.connection import transaction
from teller.warehouse.operations import has_untested_rows, newest_row, untested_since, was_checked, was_tried
from teller.warehouse.past import as_it_stood
from teller.warehouse.rulings import commit_rulings
from teller.workspace import Workspace

log = logging.getLogger(__name__)


def featured_request(workspace: Workspace) -> Request:
    """The report's doubted claims are asked every evidence question, for whoever looks into them."""
    return Request(_featured(workspace, only_doubted=True), fills_in=True)


def _featured(workspace: Workspace, *, only_doubted: bool = False) -> list[str]:
    build_marts(workspace)
    with transaction(workspace) as db:
        return featured_claim_ids(db, workspace, only_doubted=only_doubted)


def record_incident(workspace: Workspace, step: str, message: str) -> None:
    with transaction(workspace) as db:
        db.append("incidents", [{"step": step, "message": message[:1000]}])


def check_day(workspace: Workspace) -> None:
    """Great Expectations on the last day's articles and scores, once a day. Failures go in the report."""
    _check(workspace, *_unchecked_rows(workspace))


def _unchecked_rows(workspace: Workspace) -> tuple[Rows, Rows]:
    with transaction(workspace) as db:
        is_done = was_checked(db, "daily", _day_began(workspace), workspace.now())
        return ([], []) if is_done else read_day(db, workspace.now())


def _check(workspace: Workspace, articles: Rows, atoms: Rows) -> None:
    if articles or atoms:
        log.info("Checking the day's data")
        failures = failures_of(
            [ingestion_suite(articles), scoring_suite(atoms)], workspace.reports / "checks" / "daily"
        )
        with transaction(workspace) as db:
            db.append("data_checks", [{"suite": "daily", "failures": failures}])


def write_report(workspace: Workspace) -> Path:
    """The report goes out even when a dbt test fails. It then says so, and this raises afterwards."""
    return _tested_report(workspace, in_full=True)


def write_cycles_report(workspace: Workspace) -> Path:
    """As `write_report`, but dbt tests only the rows that are new since it last passed, if there are any."""
    return _tested_report(workspace, in_full=False)


def _tested_report(workspace: Workspace, *, in_full: bool) -> Path:
    commit_rulings(workspace)
    build_marts(workspace)
    unchecked = _unchecked_rows(workspace)
    with transaction(workspace) as db:
        is_due = in_full or has_untested_rows(db, _day_began(workspace))
        since = None if in_full else untested_since(db)
    # dbt and Great Expectations each use one core.
    with ThreadPoolExecutor(1) as other_core:
        testing = other_core.submit(_test_marts, workspace, since) if is_due else None
        _check(workspace, *unchecked)
    failed = testing.result() if testing else []
    path = _write(workspace, _today(workspace))
    if failed:
        raise TellerError(f"{path} is written, but these dbt tests failed: {', '.join(failed)}.")
    return path


def _test_marts(workspace: Workspace, since: datetime | None) -> list[str]:
    log.info("Testing the marts")
    failed = run_dbt(workspace, "build", since)
    with transaction(workspace) as db:
        db.append("data_checks", [{"suite": "marts", "failures": failed}])
    return failed


def explain_report(workspace: Workspace) -> None:
    """Comes after the report is out, and writes it again if there is anything new to show."""
    if workspace.config.explain.claims:
        before = _newest_row(workspace)
        explain_claims(workspace, worth_trying(workspace, _featured(workspace)))
        if _newest_row(workspace) > before:
            _write(workspace, _today(workspace))


def _newest_row(workspace: Workspace) -> int:
    with transaction(workspace) as db:
        return newest_row(db)


def deliver_report(workspace: Workspace, *, again: bool = False, only_retry: bool = False) -> None:
    """Once a day to each recipient, from `delivery.at` on.

    `again` sends it now, whatever has been sent. `only_retry` finishes a delivery, but does not begin one.
    """
    settings = workspace.config.delivery
    beats = {name: beat.recipients for name, beat in workspace.config.beats.items() if beat.recipients}
    if not (settings.recipients or settings.webhook != "off" or beats):
        if again:
            raise InputError("There is nowhere to send the report: fill in [delivery] in teller.toml.")
        return
    clock = workspace.now().astimezone(workspace.config.desk.timezone).time()
    is_due = again or (not only_retry and clock >= settings.at.replace(tzinfo=None))
    message = digest(daily := _today(workspace), workspace.config)
    of_beats = {name: beat_digest(daily, name, workspace.config) for name in beats}
    with transaction(workspace) as db:
        is_begun = any(was_tried(db, each.key) for each in (message, *of_beats.values()))
    if is_due or is_begun:
        failures = send_report(workspace, message, again=again)
        for name, each in of_beats.items():
            failures += send_beat(workspace, each, beats[name], again=again)
        if failures:
            raise TellerError(" ".join(failures))


def rebuild_report(workspace: Workspace, day: date) -> Path:
    """A past day's report, from what was known at its end."""
    ended = at_end_of(workspace, day)
    with as_it_stood(ended, ended.now()) as db:
        return _write(ended, read_daily(db, ended))


def at_end_of(workspace: Workspace, day: date) -> Workspace:
    """The workspace with its clock set back, and its snapshot up to date."""
    if not date(1970, 1, 2) < day <= workspace.today():
        raise InputError(f"{day} is not a day that the desk has seen: give today or an earlier one.")
    publish_snapshot(workspace)
    return replace(
        workspace, as_of=min(workspace.now(), datetime.combine(day, time.max, workspace.config.desk.timezone))
    )


def _day_began(workspace: Workspace) -> datetime:
    return datetime.combine(workspace.today(), time(), workspace.config.desk.timezone)


def _today(workspace: Workspace) -> Daily:
    build_marts(workspace)
    with transaction(workspace) as db:
        return read_daily(db, workspace)


def _write(workspace: Workspace, daily: Daily) -> Path:
    folder, config = workspace.reports / daily.day.isoformat(), workspace.config
    for name, template in (("rules.html", "rules.html"), ("index.html", "daily.html")):
        page = render(template, config.desk, desk_url=config.delivery.desk_url or None, daily=daily)
        write_text(folder / name, page)
    return folder / "index.html"
