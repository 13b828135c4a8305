"""Running the dbt project against the warehouse."""

import json
import os
import subprocess
import sys
from typing import Literal

from teller.bundled import bundled
from teller.errors import TellerError
from teller.hashing import content_hash
from teller.warehouse.connection import writer_lock
from teller.warehouse.migrate import MIGRATIONS
from teller.workspace import Workspace


def project_hash(workspace: Workspace) -> str:
    """Changes whenever the marts' views have to be made again."""
    project = bundled("models_dbt")
    files = [project / "dbt_project.yml", *project.glob("models/**/*.*"), *project.glob("macros/*.sql")]
    texts = [file.read_text(encoding="utf-8") for file in sorted(files)]
    return content_hash("dbt-project/1", texts, list(MIGRATIONS), workspace.config.desk.timezone.key)


def run_dbt(workspace: Workspace, command: Literal["run", "test"]) -> list[str]:
    """Makes the marts, or tests their rows. Returns the names of the tests that failed."""
    project, scratch = bundled("models_dbt"), workspace.state / "dbt"
    results = scratch / "run_results.json"
    environment = os.environ | {
        "DO_NOT_TRACK": "1",
        "TELLER_WAREHOUSE": str(workspace.warehouse),
        "TELLER_TIMEZONE": workspace.config.desk.timezone.key,
    }
    # In a process of its own: dbt takes over logging and keeps global state.
    arguments = [sys.executable, "-m", "dbt.cli.main", command, "--quiet", "--no-use-colors"]
    arguments += [f"--project-dir={project}", f"--profiles-dir={project}"]
    arguments += [f"--target-path={scratch}", f"--log-path={scratch}"]
    with writer_lock(workspace):
        results.unlink(missing_ok=True)
        finished = subprocess.run(arguments, env=environment, capture_output=True, text=True, check=False)
        if finished.returncode == 0:
            return []
        if command == "test" and results.exists():
            outcomes = json.loads(results.read_text(encoding="utf-8"))["results"]
            return [each["unique_id"].split(".")[2] for each in outcomes if each["status"] != "pass"]
    cause = " ".join(finished.stdout.split() or finished.stderr.split())[:400]
    raise TellerError(f"dbt {command} failed ({cause}). Its log is {scratch / 'dbt.log'}.")
