"""Running the dbt project against the warehouse."""

import json
import os
import subprocess
import sys
from datetime import UTC, datetime
from typing import Literal

from teller.bundled import bundled
from teller.errors import TellerError
from teller.hashing import content_hash
from teller.warehouse.connection import writer_lock
from teller.warehouse.migrate import SCHEMA_HASH
from teller.workspace import Workspace

_COMMANDS = {
    "run": "run --full-refresh",
    # The views need no refreshing: only the incremental tables do, before the rows are tested.
    "build": "build --select config.materialized:incremental test_type:data --exclude test_type:unit",
    "unit": "test --select test_type:unit",
    "freshness": "source freshness",
    "docs": "docs generate --static",
}
_FINE = ("pass", "success", "warn", "skipped", "no-op")


def project_hash(workspace: Workspace) -> str:
    """Changes whenever the marts' views have to be made again."""
    project = bundled("models_dbt")
    files = [project / "dbt_project.yml", *project.glob("models/**/*.*"), *project.glob("macros/*.sql")]
    texts = [file.read_text(encoding="utf-8") for file in sorted(files)]
    return content_hash("dbt-project/2", texts, SCHEMA_HASH, _settings(workspace))


def _settings(workspace: Workspace) -> dict[str, str]:
    """Those that are written into the views."""
    return {
        "TELLER_TIMEZONE": workspace.config.desk.timezone.key,
        "TELLER_RECHECK_DAYS": str(workspace.config.scoring.recheck_days),
    }


def run_dbt(
    workspace: Workspace,
    command: Literal["run", "build", "unit", "freshness", "docs"],
    since: datetime | None = None,
) -> list[str]:
    """Returns the names of the tests or sources that failed. With `since`, older rows are not tested."""
    project, scratch = bundled("models_dbt"), workspace.state / "dbt"
    results = scratch / ("sources.json" if command == "freshness" else "run_results.json")
    environment = os.environ | {
        "DO_NOT_TRACK": "1",
        "TELLER_WAREHOUSE": str(workspace.warehouse),
        "TELLER_TESTED_SINCE": str(since.astimezone(UTC).replace(tzinfo=None)) if since else "",
        **_settings(workspace),
    }
    # In a process of its own: dbt takes over logging and keeps global state.
    arguments = [sys.executable, "-m", "teller.publish.dbt_process", *_COMMANDS[command].split()]
    arguments += ["--quiet", "--no-use-colors"]
    arguments += [f"--project-dir={project}", f"--profiles-dir={project}"]
    arguments += [f"--target-path={scratch}", f"--log-path={scratch}"]
    with writer_lock(workspace):
        results.unlink(missing_ok=True)
        finished = subprocess.run(arguments, env=environment, capture_output=True, text=True, check=False)
        if finished.returncode == 0:
            return []
        if command not in ("run", "docs") and results.exists():
            outcomes = json.loads(results.read_text(encoding="utf-8"))["results"]
            return [_name(each["unique_id"]) for each in outcomes if each["status"] not in _FINE]
    cause = " ".join(finished.stdout.split() or finished.stderr.split())[:400]
    raise TellerError(f"dbt {command} failed ({cause}). Its log is {scratch / 'dbt.log'}.")


def dbt_docs(workspace: Workspace) -> bytes:
    """One HTML page with every model, column, test and exposure."""
    run_dbt(workspace, "docs")
    return (workspace.state / "dbt" / "static_index.html").read_bytes()


def _name(unique_id: str) -> str:
    return unique_id.split(".")[2 if unique_id.startswith("test.") else -1]
