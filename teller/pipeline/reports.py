"""Testing the marts and writing the day's report."""

import logging
from pathlib import Path

from teller.errors import TellerError
from teller.files import write_text
from teller.pipeline.marts import build_marts
from teller.pipeline.planning import Request
from teller.publish.daily import featured_claim_ids, read_daily
from teller.publish.dbt import run_dbt
from teller.publish.page import render
from teller.warehouse.connection import transaction
from teller.workspace import Workspace

log = logging.getLogger(__name__)


def featured_request(workspace: Workspace) -> Request:
    """The claims at the top of the report get every atom, for whoever looks into them."""
    build_marts(workspace)
    with transaction(workspace) as db:
        return Request(featured_claim_ids(db, workspace), every_atom=True)


def record_incident(workspace: Workspace, step: str, message: str) -> None:
    with transaction(workspace) as db:
        db.append("incidents", [{"step": step, "message": message[:1000]}])


def write_report(workspace: Workspace) -> Path:
    """The report goes out even when a dbt test fails. It then says so, and this raises afterwards."""
    build_marts(workspace)
    log.info("Testing the marts")
    failed = run_dbt(workspace, "test")
    with transaction(workspace) as db:
        daily = read_daily(db, workspace, failed)
    path = workspace.reports / daily.day.isoformat() / "index.html"
    write_text(path, render(daily, workspace.config.desk))
    if failed:
        raise TellerError(f"{path} is written, but these dbt tests failed: {', '.join(failed)}.")
    return path
