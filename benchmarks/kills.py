"""Running a Teller command in a child process, and killing it at a chosen point of a chosen step.

A point is an entry to, or a return from, a function that touches the workspace's files or scores a batch.
"""

import multiprocessing
import os
import resource
import signal
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from pathlib import Path
from types import FrameType

from benchmarks.small_desk import NOW
from teller.cli.main import main as teller
from teller.warehouse.connection import transaction
from teller.workspace import Workspace

_TRACED = (
    *("/teller/warehouse/", "/teller/files.py", "/teller/evidence/index.py", "/teller/publish/dbt.py"),
    *("/scoring/worker.py", "/teller/decision/verdicts.py", "/operations/backups.py"),
)
# A point belongs to the innermost of these modules or functions that is running.
_MODULES = (
    "ingest",
    "claims",
    "sources",
    "indexes",
    "planning",
    "worker",
    "committing",
    "explaining",
    "reports",
)
_FUNCTIONS = {"run_dbt": "dbt", "back_up": "backup", "restore": "restore"}
_FUNCTIONS |= {"migrate": "migration", "_connect_to_migrate": "migration"}
# Each child is forked from a process that has imported these and computed nothing, so it starts at once.
_PRELOADED = [
    "benchmarks.kills",
    "teller.pipeline.cycle",
    "teller.pipeline.operations.requests",
    "teller.pipeline.operations.tidying",
    "sentence_transformers",
    "great_expectations",
]


@dataclass(frozen=True)
class Aim:
    step: str
    point: int
    seconds: float = 0.0
    """How long after the point. A delay lets the kill fall inside DuckDB, dbt or a file's writing."""


class Child:
    """With no command, it only opens the warehouse, and so migrates it. Only a traced one has points."""

    def __init__(
        self,
        home: Path,
        command: Sequence[str],
        aim: Aim | None = None,
        largest_file: int = 0,
        traced: bool = True,
    ) -> None:
        processes = multiprocessing.get_context("forkserver")
        processes.set_forkserver_preload(_PRELOADED)
        self._log = home.with_suffix(".log")
        self._process: BaseProcess = processes.Process(
            target=_run, args=[home, command, aim, largest_file, traced]
        )
        self._process.start()
        assert self._process.pid
        self._group = self._process.pid

    def wait(self) -> int | None:
        """Its exit status, which is negative if it was killed."""
        self._process.join()
        with suppress(ProcessLookupError):
            os.killpg(self._group, signal.SIGKILL)  # dbt, if it was running
        return self._process.exitcode

    @property
    def log(self) -> str:
        return self._log.read_text(encoding="utf-8")

    @property
    def steps(self) -> list[str]:
        """That of each point that it passed, so the last is where it died."""
        return self._log.with_suffix(".steps").read_text(encoding="utf-8").split()


def _run(home: Path, command: Sequence[str], aim: Aim | None, largest_file: int, traced: bool) -> None:
    os.setpgid(0, 0)
    anew = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
    os.dup2(os.open(home.with_suffix(".log"), anew), 2)
    os.dup2(2, 1)
    steps, points = os.open(home.with_suffix(".steps"), anew), Counter[str]()
    # Any command migrates, and the others pass through that code with nothing to do.
    functions = {name: step for name, step in _FUNCTIONS.items() if step != "migration" or not command}

    def count(frame: FrameType, event: str, _: object) -> None:
        if event in ("call", "return"):
            points[step := _step(frame, functions)] += 1
            os.write(steps, f"{step}\n".encode())
            if aim and (step, points[step]) == (aim.step, aim.point):
                # With no handler, the alarm ends the process at once, as SIGKILL does.
                signal.setitimer(signal.ITIMER_REAL, aim.seconds)
                if not aim.seconds:
                    os.killpg(0, signal.SIGKILL)

    def trace(frame: FrameType, event: str, _: object) -> Callable[..., None] | None:
        code = frame.f_code
        if code.co_name.startswith("<") or not any(each in code.co_filename for each in _TRACED):
            return None
        count(frame, event, None)
        frame.f_trace_lines = False
        return count

    if largest_file:
        # Python ignores SIGXFSZ, so a write past the limit fails as it does on a full disk.
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    if traced:
        sys.settrace(trace)
    if command:
        teller(["--home", str(home), "--as-of", NOW.isoformat(), *command])
    else:
        with transaction(Workspace.open(home, NOW)):
            pass


def _step(frame: FrameType | None, functions: dict[str, str]) -> str:
    while frame:
        code = frame.f_code
        if code.co_name in functions:
            return functions[code.co_name]
        if "/pipeline/" in code.co_filename and (module := Path(code.co_filename).stem) in _MODULES:
            return module
        frame = frame.f_back
    return "other"
