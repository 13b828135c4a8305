"""The compose file's arrangement with no containers: `python -m benchmarks.topology`.

Postgres, Redis, a scheduler and two Celery workers carry a cycle on loopback. The scoring worker is killed
in mid-batch, and the result must equal an undisturbed `teller run`'s. It needs Debian's postgresql and
redis-server, and `pip install --no-deps -r docker/requirements-celery.txt`.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import psutil
import psycopg

from benchmarks.small_desk import differences, outcome, sample_desk
from teller.pipeline.cycle import run_cycle
from teller.pipeline.reporting.marts import publish_snapshot
from teller.scheduler import MODEL_QUEUE, airflow_environment
from teller.workspace import Workspace

_DOCKER = Path(__file__).parent.parent / "docker"
_PATIENCE_SECONDS = 900


class Cluster:
    def __init__(self, folder: Path, desk: Workspace, stack: ExitStack) -> None:
        self._folder, self._stack, self.password = folder, stack, secrets.token_hex(16)
        self._postgres, self._redis, self.port = (_free_port() for _ in range(3))
        self._database = f"airflow:{self.password}@127.0.0.1:{self._postgres}/postgres"
        shared = dict(line.split("=", 1) for line in (_DOCKER / "airflow.env").read_text().split())
        self._environment = airflow_environment(desk, self.port) | shared
        self._environment |= {
            "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": f"postgresql+psycopg://{self._database}",
            "AIRFLOW__CELERY__RESULT_BACKEND": f"db+postgresql+psycopg://{self._database}",
            "AIRFLOW__CELERY__BROKER_URL": f"redis://:{self.password}@127.0.0.1:{self._redis}/0",
            # So that the dead worker is noticed in seconds, and not minutes.
            "AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT": "30",
            "ADMIN_PASSWORD": self.password,
            "TELLER_SOCKET": str(folder / "writer.sock"),
            "TELLER_COMPUTE__ON_WORKERS": "true",
        }

    def start(
        self, name: str, *command: str, user: str | None = None, **variables: str
    ) -> subprocess.Popen[bytes]:
        with (self._folder / f"{name}.log").open("ab") as log:
            process = subprocess.Popen(
                command,
                env=self._environment | variables,
                cwd=self._folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
                user=user,
            )
        self._stack.callback(kill, process)
        return process

    def start_stores(self) -> None:
        # Postgres refuses to run as root.
        user, data = "postgres" if os.getuid() == 0 else None, self._folder / "postgres"
        programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
        data.mkdir()
        (secret := self._folder / "password").write_text(self.password)
        if user:
            self._folder.chmod(0o711)
            shutil.chown(data, user)
        options = ["-U", "airflow", "-E", "UTF8", "--auth=scram-sha-256", f"--pwfile={secret}"]
        self.start("postgres", f"{programs}/initdb", str(data), *options, user=user).wait()
        where = ["-h", "127.0.0.1", "-p", str(self._postgres), "-k", ""]
        self.start("postgres", f"{programs}/postgres", "-D", str(data), *where, user=user)
        self.start(
            "redis",
            "redis-server",
            "--bind",
            "127.0.0.1",
            "--port",
            str(self._redis),
            "--requirepass",
            self.password,
        )
        wait_for("Postgres", lambda: self.count("pg_database"))

    def start_worker(self, queue: str) -> subprocess.Popen[bytes]:
        name = f"{queue}-{secrets.token_hex(2)}"
        options = ["--queues", queue, "--concurrency", "1", "--celery-hostname", name, "--pid", f"{name}.pid"]
        own = {"TELLER_SOCKET": str(self._folder / f"{name}.sock"), "TELLER_COMPUTE__ON_WORKERS": "false"}
        serve, variables = ("serve --worker", own) if queue == MODEL_QUEUE else ("serve", {})
        both = f"teller {serve} & exec airflow celery worker --skip-serve-logs {' '.join(options)}"
        return self.start(queue, "sh", "-c", both, user=None, **variables)

    def count(self, rows: str) -> int:
        with psycopg.connect(f"postgresql://{self._database}") as connection:
            return int(connection.execute(f"select count(*) from {rows}").fetchall()[0][0])


def kill(process: subprocess.Popen[bytes]) -> None:
    with suppress(psutil.NoSuchProcess):
        for each in [process, *psutil.Process(process.pid).children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                each.send_signal(signal.SIGKILL)
    process.wait()


def wait_for(what: str, done: Callable[[], object]) -> None:
    print(f"Waiting for {what}", flush=True)
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(psycopg.OperationalError, httpx.TransportError):
            if done():
                return
        time.sleep(0.5)
    sys.exit(f"Gave up waiting for {what}.")


def _watch_for_torch(worker: subprocess.Popen[bytes], stack: ExitStack) -> set[int]:
    """Fills with the ids of the worker's processes that load torch, as any that ran a model would."""
    found: set[int] = set()
    stack.callback((done := threading.Event()).set)

    def watch() -> None:
        while not done.wait(0.5):
            with suppress(psutil.Error):
                for each in psutil.Process(worker.pid).children(recursive=True):
                    if any("libtorch" in mapped.path for mapped in each.memory_maps()):
                        found.add(each.pid)

    threading.Thread(target=watch, daemon=True).start()
    return found


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return int(spare.getsockname()[1])


def main() -> None:
    folder = Path(tempfile.mkdtemp(prefix="teller-topology-"))
    print(f"The logs are in {folder}", flush=True)
    desk = sample_desk(folder / "desk", folder / "inputs", None)
    undisturbed = Workspace.open(shutil.copytree(desk.home, folder / "undisturbed"))
    run_cycle(undisturbed)
    publish_snapshot(undisturbed)
    with ExitStack() as stack:
        cluster = Cluster(folder, desk, stack)
        cluster.start_stores()
        if cluster.start("set-up", "sh", str(_DOCKER / "set-up")).wait():
            sys.exit("docker/set-up failed.")
        web = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{cluster.port}", trust_env=False, timeout=60)
        )
        cluster.start("api-server", "airflow", "api-server")
        wait_for("the API server", lambda: web.get("/api/v2/version").is_success)
        cluster.start("dag-processor", "airflow", "dag-processor")
        cluster.start("scheduler", "airflow", "scheduler", "--skip-serve-logs")
        with_torch = _watch_for_torch(cluster.start_worker("default"), stack)
        scorer = cluster.start_worker(MODEL_QUEUE)
        scoring = "task_instance where task_id = 'score_news' and state = 'running'"
        wait_for(
            "a batch to be in hand",
            lambda: cluster.count(f"{scoring} and start_date < now() - interval '3 s'"),
        )
        kill(scorer)
        if not list((desk.state / "batches").glob("*.json.gz")):
            sys.exit("The batch was done before its worker could be killed: run this again.")
        cluster.start_worker(MODEL_QUEUE)
        busy = (
            "(select 1 from dag_run where state in ('queued', "
            "'running') union all select 1 from asset_dag_run_queue) as each"
        )
        reported = "dag_run where dag_id = 'publish_reports' and run_type = 'asset_triggered'"
        wait_for("the cycle to end", lambda: cluster.count(reported) and not cluster.count(busy))
        token = web.post("/auth/token", json={"username": "admin", "password": cluster.password}).json()[
            "access_token"
        ]
        pages = [
            web.get("/teller/", headers=each).status_code
            for each in ({}, {"Authorization": f"Bearer {token}"})
        ]
        retried, failed = (
            cluster.count("task_instance where try_number > 1"),
            cluster.count("dag_run where state = 'failed'"),
        )
    wrong = differences(desk, undisturbed)
    print(
        f"{len(outcome(desk)['verdicts'])} verdicts; {retried} tasks retried; {failed} runs failed; "
        f"differences: {wrong}"
    )
    print(f"The desk answers {pages[0]} without a login, and {pages[1]} with one")
    print(f"The writer's processes that loaded torch: {len(with_torch)}")
    sys.exit(bool(wrong or failed or with_torch or pages != [401, 200]))


if __name__ == "__main__":
    main()
