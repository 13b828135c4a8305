"""Running Airflow for one workspace, on loopback. `airflow standalone` would listen on every interface."""

import json
import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from teller.bundled import bundled
from teller.errors import InputError, TellerError
from teller.signals import stop_requests

if TYPE_CHECKING:
    from teller.workspace import Workspace

log = logging.getLogger(__name__)

WRITER_POOL = "teller_writer"
MODEL_POOL = "teller_models"
# For steps that spend their time waiting on a model or the web. Every Airflow has it.
WAITING_POOL = "default_pool"
# Under CeleryExecutor only one worker listens on the default queue, and it owns the warehouse.
MODEL_QUEUE = "gpu"

_POOLS = {
    WRITER_POOL: "Tasks that only write to the warehouse. DuckDB allows one writer: keep this at one slot.",
    MODEL_POOL: "Scoring batches: a slot for each scoring worker.",
}
_HOST = "127.0.0.1"
_COMPONENTS = {
    "api-server": ["api-server"],
    "dag-processor": ["dag-processor"],
    "scheduler": ["scheduler", "--skip-serve-logs"],
}
_PASSWORDS = "simple_auth_manager_passwords.json.generated"
_START_SECONDS = 300
_STOP_SECONDS = 20


def base_path(base_url: str) -> str:
    """The path that Airflow serves everything under, such as "/airflow". Empty at the root."""
    return urlsplit(base_url).path.rstrip("/")


def airflow_environment(workspace: "Workspace", port: int) -> dict[str, str]:
    """The operator's own AIRFLOW__ variables outrank the defaults, but not the folders or the address."""
    defaults = {
        "AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION": "false",
        "AIRFLOW__CORE__DEFAULT_TIMEZONE": workspace.config.desk.timezone.key,
        "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
        "AIRFLOW__CORE__PARALLELISM": "4",
        "AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "600",
        "AIRFLOW__DAG_PROCESSOR__PARSING_PROCESSES": "1",
        "AIRFLOW__API__BASE_URL": f"http://{_HOST}:{port}",
    }
    fixed = {
        "TELLER_HOME": str(workspace.home),
        "AIRFLOW_HOME": str(_folder(workspace)),
        "AIRFLOW__CORE__DAGS_FOLDER": str(bundled("dags")),
        "AIRFLOW__CORE__EXECUTION_API_SERVER_URL": f"{_address(port)}/execution/",
        "AIRFLOW__API__HOST": _HOST,
        "AIRFLOW__API__PORT": str(port),
        "no_proxy": ",".join(filter(None, [os.environ.get("no_proxy") or os.environ.get("NO_PROXY"), _HOST])),
    }
    return defaults | dict(os.environ) | fixed


def prepare_airflow(workspace: "Workspace", environment: Mapping[str, str]) -> None:
    """Makes or upgrades Airflow's database, and makes the pools: a task whose pool is missing never runs."""
    folder = _folder(workspace)
    # Airflow writes its keys and the admin's password here.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    pools, made = folder / "pools.json", folder / "pools.made"
    pools.write_text(json.dumps({name: {"slots": 1, "description": text} for name, text in _POOLS.items()}))
    log.info("Preparing Airflow's database")
    # Pools are made once, so that slots added in the UI stay.
    fresh = not (made.exists() and (folder / "airflow.db").exists())
    for arguments in [["db", "migrate"], *([["pools", "import", str(pools)]] if fresh else [])]:
        if _start(workspace, "setup", arguments, environment).wait():
            raise TellerError(f"`airflow {' '.join(arguments[:2])}` failed: see {folder / 'setup.log'}.")
    made.touch()


def serve(workspace: "Workspace", port: int, on_ready: Callable[[str], None]) -> None:
    """Runs until it is interrupted or a component dies, and leaves no process behind."""
    environment = airflow_environment(workspace, port)
    with _alone(workspace, port), stop_requests() as stop:
        prepare_airflow(workspace, environment)
        running: dict[str, subprocess.Popen[bytes]] = {}
        try:
            log.info("Starting Airflow")
            deadline = time.monotonic() + _START_SECONDS
            for name, arguments in _COMPONENTS.items():
                running[name] = _start(workspace, name, arguments, environment)
                # Tasks report to the API server, and fail if they start before it.
                while not (stop.wait(0.2) or _is_answering(port)):
                    _require_alive(workspace, running)
                    if time.monotonic() > deadline:
                        raise TellerError(f"Airflow did not start: see {_folder(workspace)}/api-server.log.")
                if stop.is_set():
                    return
            passwords = _folder(workspace) / _PASSWORDS
            log.info("Log in as admin, with the password in %s. Ctrl-C stops Airflow.", passwords)
            address = _address(port)
            on_ready(f"{address}/" if base_path(address) else address)
            while not stop.wait(1):
                _require_alive(workspace, running)
        finally:
            log.info("Stopping Airflow")
            for process in reversed(running.values()):
                _stop(process)


def admin_password(workspace: "Workspace") -> str | None:
    """The one that Airflow made up, unless it has another way to log in."""
    with suppress(OSError, ValueError, KeyError):
        return str(json.loads((_folder(workspace) / _PASSWORDS).read_bytes())["admin"])
    return None


def _address(port: int) -> str:
    """Airflow as this machine reaches it: on loopback, but under the path of its public address."""
    return f"http://{_HOST}:{port}{base_path(os.environ.get('AIRFLOW__API__BASE_URL', ''))}"


def _folder(workspace: "Workspace") -> Path:
    return workspace.state / "airflow"


def _start(
    workspace: "Workspace", name: str, arguments: list[str], environment: Mapping[str, str]
) -> subprocess.Popen[bytes]:
    """In a session of its own, so that Ctrl-C reaches this process alone and it can stop them in order."""
    with (_folder(workspace) / f"{name}.log").open("wb") as output:
        return subprocess.Popen(
            [sys.executable, "-m", "airflow", *arguments],
            cwd=_folder(workspace),
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )


def _require_alive(workspace: "Workspace", running: Mapping[str, subprocess.Popen[bytes]]) -> None:
    for name, process in running.items():
        if process.poll() is not None:
            raise TellerError(f"Airflow's {name} stopped: see {_folder(workspace) / name}.log.")


def _is_answering(port: int) -> bool:
    import httpx

    try:
        return httpx.get(f"{_address(port)}/api/v2/version", timeout=2, trust_env=False).is_success
    except httpx.HTTPError:
        return False


def _stop(process: subprocess.Popen[bytes]) -> None:
    import psutil

    family: list[psutil.Process] = []
    with suppress(psutil.Error):
        parent = psutil.Process(process.pid)
        family = [parent, *parent.children(recursive=True)]
    for number in (signal.SIGTERM, signal.SIGKILL):
        for member in family:
            with suppress(psutil.Error):
                member.send_signal(number)
        _, family = psutil.wait_procs(family, timeout=_STOP_SECONDS)
    # Workers whose parent had already died are no longer its children, but are still in its group.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@contextmanager
def _alone(workspace: "Workspace", port: int) -> Iterator[None]:
    from filelock import FileLock, Timeout

    workspace.state.mkdir(parents=True, exist_ok=True)
    lock = FileLock(workspace.state / "airflow.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"`teller up` is already running for {workspace.home}: stop it first.") from error
    try:
        try:
            socket.create_server((_HOST, port)).close()
        except OSError as error:
            raise InputError(f"Port {port} cannot be used: choose another with --port.") from error
        yield
    finally:
        lock.release()
