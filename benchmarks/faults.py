"""Commands that are killed, starved of disk and run twice at once: `python -m benchmarks.faults`.

After each fault, the same command with no fault must bring the workspace to what an undisturbed one holds.
"""

import argparse
import random
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.kills import Aim, Child
from benchmarks.small_desk import NOW, differences, every_row, outcome, sample_desk
from teller.pipeline.news.claims import register_claims
from teller.pipeline.operations.backups import back_up, unpack_whole
from teller.warehouse.archives import kept_backups, unpack
from teller.warehouse.requests import submit
from teller.workspace import CONFIG_FILE, Workspace

_RELEASED = Path(__file__).parents[1] / "tests" / "releases" / "schema-13.tar.gz"
# One workspace's cycle is killed in each of these in turn, and then allowed to end.
_CYCLE = [
    *["ingest", "ingest", "claims", "claims", "sources", "indexes", "indexes", "planning", "planning"],
    *["worker"] * 5,
    *["committing", "committing", "dbt", "explaining", "backup"],
]
_LONGEST_DELAY = {"worker": 0.0, "dbt": 6.0, "migration": 0.2, "backup": 0.1, "restore": 0.1}


class Harness:
    def __init__(self, folder: Path, seed: int = 0, outlet: str = "") -> None:
        self._folder, self._copies, self._chance = folder, 0, random.Random(seed)
        self.kills = Counter[str]()
        """By the step that each fell in."""
        self._start = sample_desk(folder / "start", folder / "inputs", only=outlet)
        (claim_id,) = register_claims(self._start, ["The harbour is closed."])
        submit(self._start, "ruling", "The editor", claim_id, "It is open.", "false")
        # So that the index is built within the cycle, where a fault can strike it.
        shutil.rmtree(self._start.state / "indexes")
        self.undisturbed = self.fresh()
        self._points = _points(self.undisturbed.home, ["run"])
        if not outcome(self.undisturbed)["rulings"]:
            raise RuntimeError("The undisturbed run did not commit the ruling.")

    def fresh(self) -> Workspace:
        return Workspace.open(shutil.copytree(self._start.home, self._new_folder()), NOW)

    def kill(self, home: Path, command: Sequence[str], step: str, points: int) -> bool:
        """False if the command ended first."""
        delay = self._chance.uniform(0, _LONGEST_DELAY.get(step, 0.02))
        child = Child(home, command, Aim(step, self._chance.randint(1, points), delay))
        if (status := child.wait() or 0) > 0:
            raise RuntimeError(child.log)
        self.kills.update(child.steps[-1:] if status else [])
        return bool(status)

    def kill_cycle(self, workspace: Workspace, steps: Sequence[str]) -> None:
        """A step that is taken up again has less to do, so only the first part of it is aimed at."""
        for step in steps:
            if not self.kill(workspace.home, ["run"], step, max(1, self._points[step] // 2)):
                return

    def unrecovered(self, workspace: Workspace, runs: int = 1) -> list[str]:
        """What is left wrong by a plain run, or by several at once."""
        children = [Child(workspace.home, ["run"], traced=False) for _ in range(runs)]
        if failed := [child.log[-500:] for child in children if child.wait()]:
            return failed
        for backup in kept_backups(workspace):
            unpack_whole(backup, self._new_folder())
        return differences(workspace, self.undisturbed)

    def fill_disk(self, workspace: Workspace, largest_file: int) -> list[str]:
        child = Child(workspace.home, ["run"], largest_file=largest_file, traced=False)
        return (
            [] if child.wait() and "Traceback" not in child.log else [f"no clear error: {child.log[-500:]}"]
        )

    def kill_migrations(self, kills: int) -> Iterator[str]:
        """A released workspace is upgraded. Its backup must be the workspace as it was."""
        unpack(_RELEASED, released := self._new_folder())
        points = _points(unbroken := shutil.copytree(released, self._new_folder()), [])["migration"]
        (backup,) = kept_backups(Workspace.open(unbroken))
        before = every_row(unpack(backup, self._new_folder()))
        for _ in self._until("migration", kills):
            workspace = Workspace.open(shutil.copytree(released, self._new_folder()))
            self.kill(workspace.home, [], "migration", points)
            _points(workspace.home, [])
            if every_row(workspace.warehouse) != every_row(Workspace.open(unbroken).warehouse):
                yield "a migrated warehouse"
            if every_row(unpack(kept_backups(workspace)[-1], self._new_folder())) != before:
                yield "the backup before a migration"

    def kill_backups(self, kills: int) -> Iterator[str]:
        """A backup that is there must be whole."""
        home, rows = self.undisturbed.home, every_row(self.undisturbed.warehouse)
        points = _points(home, ["backup", str(self._new_folder())])["backup"]
        for _ in self._until("backup", kills):
            self.kill(home, command := ["backup", str(path := self._new_folder())], "backup", points)
            if not path.exists():
                _points(home, command)
            if every_row(unpack(path, self._new_folder())) != rows:
                yield "a backup"

    def kill_restores(self, kills: int) -> Iterator[str]:
        back_up(self.undisturbed, backup := self._new_folder())
        points = _points(self._new_folder(), command := ["restore", str(backup)])["restore"]
        for _ in self._until("restore", kills):
            self.kill(home := self._new_folder(), command, "restore", points)
            if not (home / CONFIG_FILE).exists():
                _points(home, command)
            if every_row(Workspace.open(home).warehouse) != every_row(self.undisturbed.warehouse):
                yield "a restored warehouse"
            yield from differences(Workspace.open(home), self.undisturbed)

    def _until(self, step: str, kills: int) -> Iterator[None]:
        """Goes round until that many more have fallen inside the step."""
        wanted = self.kills[step] + kills
        while self.kills[step] < wanted:
            yield

    def _new_folder(self) -> Path:
        self._copies += 1
        return self._folder / f"copy-{self._copies}"


def _points(home: Path, command: Sequence[str]) -> Counter[str]:
    """Runs the command with no fault."""
    child = Child(home, command)
    if child.wait():
        raise RuntimeError(child.log)
    return Counter(child.steps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=300, help="At least this many.")
    parser.add_argument("--seed", type=int, default=0)
    arguments, results = parser.parse_args(), dict[str, list[str]]()

    def note(name: str, faults: list[str]) -> None:
        results.setdefault(name, []).extend(faults)
        print(f"{name}: {faults or 'recovered'}. {harness.kills.total()} kills so far", flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        harness = Harness(Path(scratch), arguments.seed)
        note("migrations", list(harness.kill_migrations(arguments.kills // 12)))
        note("backups", list(harness.kill_backups(arguments.kills // 15)))
        note("restores", list(harness.kill_restores(arguments.kills // 12)))
        note("two runs at once", harness.unrecovered(harness.fresh(), runs=2))
        for most in (2_000, harness.fresh().warehouse.stat().st_size):
            faults = harness.fill_disk(workspace := harness.fresh(), most)
            note(f"no file may pass {most:,} bytes", faults + harness.unrecovered(workspace))
        while harness.kills.total() < arguments.kills:
            harness.kill_cycle(workspace := harness.fresh(), _CYCLE)
            note("cycles", harness.unrecovered(workspace))
    print(f"{harness.kills.total()} kills, by step: {dict(harness.kills)}")
    sys.exit(any(results.values()))


if __name__ == "__main__":
    main()
