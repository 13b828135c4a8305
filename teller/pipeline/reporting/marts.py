"""Making what has been stored visible to analysts."""

import logging

from teller.publish.dbt import project_hash, run_dbt
from teller.warehouse import requests
from teller.warehouse.connection import swap_snapshot, transaction
from teller.warehouse.operations import built_project
from teller.warehouse.rulings import commit_rulings
from teller.warehouse.settling import settle
from teller.workspace import Workspace

log = logging.getLogger(__name__)


def build_marts(workspace: Workspace) -> None:
    """The marts are views, so dbt makes them only in a new workspace and after an upgrade."""
    wanted = project_hash(workspace)
    with transaction(workspace) as db:
        if built_project(db) == wanted:
            return
    log.info("Building the marts")
    run_dbt(workspace, "run")
    with transaction(workspace) as db:
        db.append("mart_builds", [{"project_hash": wanted}])


def publish_snapshot(workspace: Workspace) -> None:
    commit_rulings(workspace)
    build_marts(workspace)
    done = set(submitted := requests.submitted(workspace))
    with transaction(workspace) as db:
        settle(db.connection)
        done -= set(requests.not_done(db, submitted))
    swap_snapshot(workspace)
    requests.forget(workspace, done)
