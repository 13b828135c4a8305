"""A day's cycle and analysts' queries on a year of generated history: `python -m benchmarks.scale`.

The same day is run on an empty workspace with the same small models. Each desk first runs the day before,
untimed, since the generated history has never been embedded or tested, and a real one has.
"""

import argparse
import re
import tempfile
import time
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import get_args

import numpy as np

from benchmarks.side_by_side import Release
from benchmarks.small_desk import NOW, sample_desk
from teller import sample
from teller.claims.grouping import WORDING_RECIPE
from teller.desk.searches import Kind, Search, find
from teller.desk.view import open_view
from teller.pipeline.findings.meanings import close_in_meaning
from teller.warehouse.connection import snapshot, transaction
from teller.warehouse.meanings import add_meanings, indexed_ids
from teller.workspace import Workspace

_HERE = Path(__file__).parent
_YESTERDAY = NOW - timedelta(days=1)


def add_history(workspace: Workspace, claims: int) -> None:
    with transaction(workspace) as db:
        db.connection.execute(f"set variable ends = timestamptz '{NOW}'; set variable claims = {claims}")
        db.connection.execute(f"set variable recipe = '{WORDING_RECIPE}'")
        db.connection.execute((_HERE / "year.sql").read_text(encoding="utf-8"))


def desk_as_of_yesterday(folder: Path, claims: int) -> Workspace:
    workspace = sample_desk(folder / "desk", folder, _YESTERDAY)
    if claims:
        add_history(workspace, claims)
    sample.write_feeds(folder / "feeds", NOW, yesterday=True)
    _cycle(workspace, _YESTERDAY)
    _index_history(workspace)
    sample.write_feeds(folder / "feeds", NOW)
    return replace(workspace, as_of=NOW)


def _index_history(workspace: Workspace) -> None:
    """With random vectors, which take as long to search as real ones."""
    with snapshot(workspace) as db:
        ids = db.column("select claim_id from verdicts union all select article_id from articles")
    due = sorted(set(ids) - set(indexed_ids(workspace)["item_id"].to_pylist()))
    random = np.random.default_rng(0)
    for day in range(min(365, len(due))):
        vectors = random.standard_normal((len(some := due[day::365]), 384), np.float32) / 384**0.5
        add_meanings(replace(workspace, as_of=_YESTERDAY - timedelta(days=day)), some, vectors)


def _cycle(workspace: Workspace, at: datetime) -> float:
    return Release(_HERE.parent, workspace.home).run("--as-of", at.isoformat(), "run").seconds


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
        search = Search(words=" ".join(first["claim"].split()[:3]))
        close_in_meaning(workspace, "loads the model")
        started = time.perf_counter()
        near = close_in_meaning(workspace, search.words)
        for kind in get_args(Kind):
            find(view, kind, search, near, 10)
            print(f"A search, as far as its {kind}: {time.perf_counter() - started:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=1_000_000)
    claims = parser.parse_args().claims
    with tempfile.TemporaryDirectory() as scratch:
        empty, full = (desk_as_of_yesterday(Path(scratch) / str(each), each) for each in (0, claims))
        print(f"| | Empty | {claims:,} claims, {full.warehouse.stat().st_size / 1e9:.1f} GB | Ratio |")
        for name in ("The day's first cycle, with its backup", "The next, with no news"):
            alone, long = _cycle(empty, NOW), _cycle(full, NOW)
            print(f"| {name} | {alone:.0f} s | {long:.0f} s | {long / alone:.2f} |", flush=True)
        time_queries(full)


if __name__ == "__main__":
    main()
