"""A day's cycle and analysts' queries on a year of generated history: `python -m benchmarks.scale`.

The same day is run on an empty workspace with the same small models, so the difference leaves them out.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.small_desk import NOW, sample_desk
from teller.claims.grouping import WORDING_RECIPE
from teller.desk.view import open_view
from teller.pipeline.reporting.marts import publish_snapshot
from teller.warehouse.connection import snapshot, transaction
from teller.workspace import Workspace

_HERE = Path(__file__).parent


def add_history(workspace: Workspace, claims: int) -> None:
    with transaction(workspace) as db:
        db.connection.execute(f"set variable ends = timestamptz '{NOW}'; set variable claims = {claims}")
        db.connection.execute(f"set variable recipe = '{WORDING_RECIPE}'")
        db.connection.execute((_HERE / "year.sql").read_text(encoding="utf-8"))


def timed_cycle(workspace: Workspace) -> str:
    started = time.perf_counter()
    command = [
        sys.executable,
        "-m",
        "teller",
        "--home",
        str(workspace.home),
        "--as-of",
        NOW.isoformat(),
        "run",
    ]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    return (
        f"{time.perf_counter() - started:.0f} s, "
        f"{usage.ru_maxrss / 2**20:.1f} GB{', and it failed' if status else ''}"
    )


def time_queries(workspace: Workspace) -> None:
    manual = (_HERE.parent / "docs" / "queries.md").read_text(encoding="utf-8")
    with snapshot(workspace) as db:
        for title, query in re.findall(r"([^\n]+):\n\n```sql\n(.*?)```", manual, re.DOTALL):
            started = time.perf_counter()
            db.connection.sql(query).to_arrow_table()
            print(f"{time.perf_counter() - started:5.1f} s  {title}", flush=True)
    with open_view(workspace) as view:
        started = time.perf_counter()
        first, *_ = view.queue("", "", "open", 7, 1)
        view.lead(7)
        view.dismissed(7)
        middle = time.perf_counter()
        view.claim(first["claim_id"])
        print(
            f"The desk's queue {middle - started:.1f} s, "
            f"and a claim's page {time.perf_counter() - middle:.1f} s"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=1_000_000)
    claims = parser.parse_args().claims
    with tempfile.TemporaryDirectory() as scratch:
        empty, full = (
            sample_desk(Path(scratch) / name, Path(scratch) / "inputs") for name in ("empty", "full")
        )
        add_history(full, claims)
        publish_snapshot(full)
        print(f"Empty: {timed_cycle(empty)}", flush=True)
        print(
            f"With {claims:,} claims, in {full.warehouse.stat().st_size / 1e9:.1f} GB: {timed_cycle(full)}",
            flush=True,
        )
        time_queries(full)


if __name__ == "__main__":
    main()
