"""A week of real news through `teller run`, accounting for every item.

    python -m benchmarks.week DATA --evidence FOLDER --home NEW_FOLDER

A stopped run resumes at the first day with no report.
"""

import argparse
import os
import subprocess
import sys
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from benchmarks.news_days import Listed, feed_of, read_news_days
from teller.ingest.links import link_key
from teller.warehouse.connection import Reader, snapshot
from teller.workspace import Workspace

_DAYS = 7
_UNACCOUNTED = {
    "articles neither read for claims, skipped for a reason, nor failed": """
        select title from live.articles
        where skip_reason is null and article_id not in (select item_id from failures)
            and version_id not in (select version_id from live.extractions)
    """,
    "claims with neither a verdict nor a failure": "select claim from backlog",
}
_COUNTS = """
    select 'articles ' || coalesce('skipped: ' || skip_reason, 'read'), count(*) from articles group by all
    union all select 'claims ' || status, count(*) from verdicts group by all
    union all select 'sentences set aside: ' || reason, count(*) from set_aside group by all
    union all select 'trusted passages', sum(passages) from evidence_health
    order by 1
"""


def _teller(home: Path, as_of: datetime, *arguments: object) -> None:
    command = [sys.executable, "-m", "teller", "--home", home, "--as-of", as_of.isoformat(), *arguments]
    subprocess.run(list(map(str, command)), env=os.environ | {"TELLER_OFFLINE": "1"}, check=True)


def _replay(home: Path, evidence: Path, listed: list[Listed], start: datetime) -> None:
    feeds = {outlet: home / "feeds" / f"{outlet}.xml" for outlet in sorted({each.outlet for each in listed})}
    (home / "feeds").mkdir(parents=True, exist_ok=True)
    for day in (start + timedelta(days=number) for number in range(_DAYS)):
        end = day + timedelta(hours=23, minutes=59, seconds=59)
        if (home / "reports" / day.date().isoformat() / "index.html").exists():
            continue
        shown = [each for each in listed if day - timedelta(days=1) <= each.first_seen <= end]
        for outlet, path in feeds.items():
            path.write_text(feed_of(outlet, shown), encoding="utf-8")
        if day == start:
            _teller(home, day, "init")
            _teller(home, day, "feeds", "add", *feeds.values())
            _teller(home, day, "evidence", "add", evidence)
        _teller(home, end, "run")


def _account(db: Reader, listed: list[Listed], evidence: Path) -> int:
    """Prints what became of everything, and returns how many items nothing accounts for."""
    failed = set(db.column("select item from failures"))
    stored = set(map(link_key, db.column("select url from raw.article_versions where url is not null")))
    keys = db.column("select key from live.holdings")
    files = [str(file) for file in evidence.rglob("*") if file.is_file()]
    lost = {name: db.column(query) for name, query in _UNACCOUNTED.items()} | {
        "links neither stored nor failed": [
            each.link for each in listed if link_key(each.link) not in stored and each.title not in failed
        ],
        "files neither held nor named with a cause": [
            file for file in files if file not in failed and not any(key.startswith(file) for key in keys)
        ],
    }
    print(f"{len({link_key(each.link) for each in listed}):7} links listed\n{len(files):7} trusted files")
    for name, count in db.connection.execute(_COUNTS).fetchall():
        print(f"{count:7} {name}")
    for row in db.rows("from failures order by kind, item"):
        print("Set aside: the {kind} {item}. {cause}".format(**row))
    for row in db.rows("from incidents"):
        print("Incident in {step}: {message}".format(**row))
    for name, items in lost.items():
        print(f"{len(items):7} {name}", *items, sep="\n        ")
    return sum(map(len, lost.values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds news_days")
    parser.add_argument("--evidence", type=Path, required=True, help="a folder of trusted files")
    parser.add_argument("--home", type=Path, required=True, help="where to make the workspace")
    parser.add_argument("--first-day", type=date.fromisoformat, default=date(2026, 7, 6))
    arguments = parser.parse_args()
    home, evidence = arguments.home.resolve(), arguments.evidence.resolve()
    start = datetime.combine(arguments.first_day, time(), UTC)
    end = start + timedelta(days=_DAYS)
    listed = [each for each in read_news_days(arguments.data) if start <= each.first_seen < end]
    _replay(home, evidence, listed, start)
    with snapshot(Workspace.open(home)) as db:
        sys.exit(bool(_account(db, listed, evidence)))


if __name__ == "__main__":
    main()
