"""Whole commands, timed beside an earlier release's, on Linux.

    python -m benchmarks.side_by_side DATA --before CHECKOUT

Both run in this environment, with their default models, which must be downloaded already. The BBC and NPR
are the feeds, and Al Jazeera and AP the trusted sources.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from fastapi.testclient import TestClient

from benchmarks.news_days import Listed, feed_of, read_news_days
from teller.claims.grouping import wording_of
from teller.desk.app import make_app
from teller.desk.forms import User, form_token
from teller.remote.client import socket_of
from teller.text.trimmings import without_outlet
from teller.warehouse.requests import submitted
from teller.workspace import Workspace

_FIRST_DAY, _DAYS = datetime(2026, 8, 2, tzinfo=UTC), 3
_FEEDS = ("bbc", "npr")
_CHECKS, _WARM_CHECKS, _WARMING_SECONDS = 5, 15, 45


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float = 0.0

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s" + (f", {self.gigabytes:.1f} GB" if self.gigabytes >= 1 else "")


@dataclass(frozen=True)
class Release:
    checkout: Path
    home: Path

    def start(self, *arguments: object) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-m", "teller", "--home", self.home, *arguments]
        environment = os.environ | {"PYTHONPATH": str(self.checkout)}
        with self.home.with_suffix(".log").open("ab") as log:
            return subprocess.Popen(
                list(map(str, command)), cwd=self.checkout, env=environment, stdout=log, stderr=log
            )

    def run(self, *arguments: object) -> Cost:
        started = time.perf_counter()
        _, status, usage = os.wait4(self.start(*arguments).pid, 0)
        if status:
            sys.exit(self.home.with_suffix(".log").read_text(encoding="utf-8")[-2000:])
        return Cost(time.perf_counter() - started, usage.ru_maxrss / 2**20)

    @contextmanager
    def serving(self) -> Iterator[None]:
        with self.start("serve") as resident:
            try:
                time.sleep(_WARMING_SECONDS)
                if not socket_of(self.home):
                    sys.exit("The resident process did not start.")
                yield
            finally:
                resident.terminate()


def real_days(release: Release, listed: Sequence[Listed]) -> tuple[Cost, Cost]:
    """The days together, and then a cycle with nothing new."""
    inputs = release.home.with_suffix(".inputs")
    inputs.mkdir()
    outlets = {each.outlet for each in listed}
    feeds = {each: inputs / f"{each}.xml" for each in outlets if any(name in each for name in _FEEDS)}
    costs = []
    for day in range(1, _DAYS + 1):
        end = _FIRST_DAY + timedelta(days=day, minutes=-1)
        shown = [each for each in listed if _FIRST_DAY <= each.first_seen <= end]
        for outlet, path in feeds.items():
            path.write_text(feed_of(outlet, shown), encoding="utf-8")
        trusted = {each.link: each for each in shown if each.outlet not in feeds}
        (inputs / "wires.jsonl").write_text("".join(map(_as_a_document, trusted.values())), encoding="utf-8")
        clock = "--as-of", end.isoformat()
        if day == 1:
            release.run(*clock, "init")
            release.run(*clock, "feeds", "add", *feeds.values())
        costs += [release.run(*clock, "evidence", "add", inputs / "wires.jsonl"), release.run(*clock, "run")]
    whole = Cost(sum(each.seconds for each in costs), max(each.gigabytes for each in costs))
    return whole, _typical([release.run(*clock, "run") for _ in range(3)])


def _as_a_document(item: Listed) -> str:
    title = without_outlet(item.title)
    return (
        json.dumps({"title": title, "text": item.teaser or title, "url": item.link, "date": item.published})
        + "\n"
    )


def _typical(costs: Sequence[Cost]) -> Cost:
    return Cost(median(each.seconds for each in costs), max(each.gigabytes for each in costs))


def _on_the_check_page(home: Path, claim: str) -> Cost:
    """From sending the form until the page lists the claim as checked. Airflow's login is left out."""
    workspace, user = Workspace.open(home), User("An editor", True, True)
    web = TestClient(make_app(lambda: user, lambda: None, lambda: workspace))
    web.get("/check")
    started = time.perf_counter()
    page = web.post("/check", data={"claim": claim, "token": form_token(workspace, user)})
    while wording_of(claim).claim_id not in page.text or submitted(workspace):
        time.sleep(0.1)
        page = web.get("/check")
    return Cost(time.perf_counter() - started)


def checks(release: Release, listed: Sequence[Listed]) -> tuple[Cost, Cost, Cost]:
    """From cold, with a resident process, and on the page. Each claim is a trusted item's own headline."""
    ended = _FIRST_DAY + timedelta(days=_DAYS)
    titles = [
        each.title
        for each in listed
        if each.teaser and _FIRST_DAY <= each.first_seen < ended and not any(n in each.outlet for n in _FEEDS)
    ]
    claims = iter(dict.fromkeys(titles))
    cold = _typical([release.run("check", next(claims)) for _ in range(_CHECKS)])
    with release.serving():
        warm = _typical([release.run("check", next(claims)) for _ in range(_WARM_CHECKS)])
        return (
            cold,
            warm,
            _typical([_on_the_check_page(release.home, next(claims)) for _ in range(_WARM_CHECKS)]),
        )


def _print(measure: str, before: Cost, now: Cost) -> None:
    print(f"| {measure} | {before} | {now} | {before.seconds / now.seconds:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds news_days")
    parser.add_argument("--before", type=Path, required=True, help="a checkout of the earlier release")
    parser.add_argument("--keep", type=Path, help="a new folder, in which to leave the workspaces")
    arguments = parser.parse_args()
    os.environ["TELLER_OFFLINE"] = "1"
    listed = read_news_days(arguments.data)
    with tempfile.TemporaryDirectory() as scratch:
        (folder := (arguments.keep or Path(scratch)).resolve()).mkdir(exist_ok=True)
        before, now = (
            Release(arguments.before, folder / "before"),
            Release(Path(__file__).parents[1], folder / "now"),
        )
        (days_now, idle_now), (days_before, idle_before) = (real_days(each, listed) for each in (now, before))
        print("| | Before | Now | Times as fast |\n|---|---|---|---|")
        _print("Three real days", days_before, days_now)
        _print("A cycle with nothing new", idle_before, idle_now)
        for command in (["--help"], ["sql", "select count(*) from verdicts"]):
            _print(command[0], *(_typical([each.run(*command) for _ in range(5)]) for each in (before, now)))
        cold, warm, on_the_page = checks(now, listed)
        _print("A check: from cold, and with the resident process", cold, warm)
        _print("A check: from cold, and on the Check page", cold, on_the_page)
        _print(
            "The demo",
            *(Release(e.checkout, folder / f"demo-{e.home.name}").run("demo") for e in (before, now)),
        )


if __name__ == "__main__":
    main()
