"""Cycles that are killed, starved of disk and run twice at once: `python -m benchmarks.faults`.

After each fault a plain `teller run` must bring the workspace to what an undisturbed one holds. Kills land on
seeded points: the nth entry to, or return from, any function that reads or writes the workspace's files.
"""

import argparse
import multiprocessing
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from pathlib import Path
from types import FrameType

from benchmarks.small_desk import NOW, differences, outcome, sample_desk
from teller.cli.main import main as teller
from teller.pipeline.news.claims import register_claims
from teller.warehouse.requests import submit
from teller.workspace import Workspace

_STORING = ("/teller/warehouse/", "/teller/files.py", "/teller/evidence/index.py", "/teller/publish/dbt.py")
_STEPS = (
    "ingest",
    "claims",
    "sources",
    "indexes",
    "planning",
    "worker",
    "committing",
    "explaining",
    "reports",
    "marts",
)
# Each child is forked from a process that has imported these and computed nothing, so it starts at once.
_PRELOADED = [
    "benchmarks.faults",
    "teller.pipeline.cycle",
    "teller.pipeline.operations.requests",
    "teller.pipeline.operations.tidying",
    "sentence_transformers",
    "great_expectations",
]


def _run(home: Path, kill_at: int = 0, largest_file: int = 0) -> None:
    os.setpgid(0, 0)
    os.dup2(os.open(home.with_suffix(".log"), os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
    os.dup2(2, 1)
    if largest_file:
        # Python ignores SIGXFSZ, so a write past the limit fails as it does on a full disk.
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    points = 0

    def count(frame: FrameType, event: str, _: object) -> None:
        nonlocal points
        if event in ("call", "return") and any(each in frame.f_code.co_filename for each in _STORING):
            points += 1
            if points == kill_at:
                print(f"killed in {_step(frame)}", flush=True)
                os.killpg(0, signal.SIGKILL)

    def trace(frame: FrameType, event: str, _: object) -> Callable[..., None] | None:
        code = frame.f_code
        if code.co_name.startswith("<") or not any(each in code.co_filename for each in _STORING):
            return None
        count(frame, event, None)
        frame.f_trace_lines = False
        return count

    sys.settrace(trace)
    try:
        teller(["--home", str(home), "--as-of", NOW.isoformat(), "run"])
    finally:
        print(f"points {points}", flush=True)


def _step(frame: FrameType | None) -> str:
    while frame and not (
        "/pipeline/" in frame.f_code.co_filename and Path(frame.f_code.co_filename).stem in _STEPS
    ):
        frame = frame.f_back
    return Path(frame.f_code.co_filename).stem if frame else "other"


class Harness:
    def __init__(self, folder: Path) -> None:
        self._folder, self._copies = folder, 0
        self._processes = multiprocessing.get_context("forkserver")
        self._processes.set_forkserver_preload(_PRELOADED)
        self._start = sample_desk(folder / "start", folder / "inputs")
        (claim_id,) = register_claims(self._start, ["The harbour is closed."])
        submit(self._start, "ruling", "The editor", claim_id, "It is open.", "false")
        # So that the index is built within the cycle, where a fault can strike it.
        shutil.rmtree(self._start.state / "indexes")
        self.undisturbed = self.fresh()
        if self.run(self.undisturbed) or not outcome(self.undisturbed)["rulings"]:
            raise RuntimeError(self.log(self.undisturbed))
        self.points = int(self.log(self.undisturbed).split()[-1])

    def fresh(self) -> Workspace:
        self._copies += 1
        return Workspace.open(shutil.copytree(self._start.home, self._folder / f"copy-{self._copies}"), NOW)

    def start(self, workspace: Workspace, **fault: int) -> BaseProcess:
        process = self._processes.Process(target=_run, args=[workspace.home], kwargs=fault)
        process.start()
        return process

    def run(self, workspace: Workspace, **fault: int) -> int | None:
        (process := self.start(workspace, **fault)).join()
        return process.exitcode

    def log(self, workspace: Workspace) -> str:
        return workspace.home.with_suffix(".log").read_text(encoding="utf-8")

    def unrecovered(self, workspace: Workspace) -> list[str]:
        """What a plain run leaves wrong."""
        return (
            [self.log(workspace)[-500:]] if self.run(workspace) else differences(workspace, self.undisturbed)
        )

    def kill(self, kills: int, seed: int) -> tuple[Counter[str], list[str]]:
        """Kills one workspace's cycle again and again until one ends, then takes a new workspace."""
        chance, steps, wrong = random.Random(seed), Counter[str](), []
        while steps.total() < kills:
            workspace = self.fresh()
            while (
                steps.total() < kills
                and self.run(workspace, kill_at=chance.randint(1, self.points * 3 // 4)) == -signal.SIGKILL
            ):
                steps[self.log(workspace).split()[-1]] += 1
            finished = "points" in self.log(workspace).splitlines()[-1]
            wrong += differences(workspace, self.undisturbed) if finished else self.unrecovered(workspace)
        return steps, wrong

    def fill_disk(self, largest_file: int) -> list[str]:
        workspace = self.fresh()
        failed = self.run(workspace, largest_file=largest_file)
        if not failed or "Traceback" in self.log(workspace):
            return [f"no clear error: {self.log(workspace)[-500:]}"]
        return self.unrecovered(workspace)

    def run_twice(self, workspace: Workspace) -> list[str]:
        both = [self.start(workspace) for _ in range(2)]
        for process in both:
            process.join()
        return (
            [self.log(workspace)[-500:]]
            if any(each.exitcode for each in both)
            else differences(workspace, self.undisturbed)
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        harness = Harness(Path(scratch))
        results = {"two runs at once": harness.run_twice(harness.fresh())}
        size = harness.fresh().warehouse.stat().st_size
        results |= {f"no file may pass {most:,} bytes": harness.fill_disk(most) for most in (2_000, size)}
        steps, wrong = harness.kill(arguments.kills, arguments.seed)
    results[f"{steps.total()} kills, by step {dict(steps)}"] = wrong
    for name, faults in results.items():
        print(f"{name}: {faults or 'recovered'}")
    sys.exit(any(results.values()))


if __name__ == "__main__":
    main()
