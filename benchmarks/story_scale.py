"""A day of 5,000 articles through the steps for stories, on a new desk and on one with a year of such days.

    python -m benchmarks.story_scale DATA

The day is of real headlines, teasers and openings. On the old desk the days just before it are real too, and
were placed by the same step; the rest of the year is generated.
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.story_sets import real_days, undated_allsides
from teller.pipeline.findings.comparing import compare_stories
from teller.pipeline.findings.grouping import group_articles
from teller.pipeline.operations.setup import create_workspace
from teller.stories.grouping import WINDOW
from teller.stories.records import Account
from teller.warehouse.connection import transaction
from teller.workspace import Workspace

_A_DAY, _NOW = 5000, datetime(2026, 9, 1, tzinfo=UTC)
_YEAR = """
insert into raw.article_versions by name
select
    $ends - to_seconds(($count - n) * 86400 // $a_day) as recorded_at, left(md5('a' || n), 20) as article_id,
    left(md5('v' || n), 20) as version_id, 'feed' as feed_id, 'Outlet ' || n % 60 as publisher,
    'Headline ' || md5(n::varchar) as title, recorded_at as published_at,
    repeat(md5(n::varchar) || ' ', 8) as text
from range($count) as numbers (n)
"""
_READ_AND_PLACED = """
insert into raw.extractions by name
select recorded_at, article_id, 1 as reading, version_id from raw.article_versions;
insert into raw.placements by name
select recorded_at, article_id, version_id, left(md5((seq // 3)::varchar), 20) as story_id, published_at
from raw.article_versions;
"""
_COMPARED = """
insert into raw.comparisons by name
select max(recorded_at) as recorded_at, story_id, max(seq) as through_seq
from raw.placements group by story_id;
"""


def add_day(desk: Workspace, accounts: Sequence[Account], days_ago: int) -> Workspace:
    """Each headline is a claim. Returns the desk at that day's end."""
    desk = Workspace(desk.home, desk.config, _NOW - timedelta(days=days_ago))
    with transaction(desk) as db:
        for table, rows in {
            "article_versions": lambda at, each: (
                {"version_id": "v", "feed_id": "feed", "publisher": each.outlet, "title": each.title}
                | {"text": each.text, "published_at": db.now - timedelta(days=1 - at / len(accounts))}
            ),
            "extractions": lambda at, each: {"version_id": "v", "reading": 1},
            "sightings": lambda at, each: (
                {"claim_id": f"{days_ago}/{at}", "reading": 1, "part": "title", "seen_at": db.now}
                | dict.fromkeys(("statement", "wording"), each.title)
            ),
        }.items():
            db.append(
                table, ({"article_id": f"{days_ago}/{at}"} | rows(at, e) for at, e in enumerate(accounts))
            )
    return desk


def timed(name: str, desk: Workspace) -> None:
    started = time.perf_counter()
    placed = group_articles(desk)
    middle = time.perf_counter()
    compare_stories(desk)
    seconds = middle - started, time.perf_counter() - middle
    print(f"{name}: {placed:,} placed in {seconds[0]:.0f} s, and compared in {seconds[1]:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds news_days and allsides_neus")
    data = parser.parse_args().data
    real = [*(each for each, _ in undated_allsides(data, 100)), *real_days(data, 7), *real_days(data, 8)]
    before, day = real[:-_A_DAY], real[-_A_DAY:]
    with tempfile.TemporaryDirectory() as scratch:
        timed("A new desk", add_day(create_workspace(Path(scratch) / "new", _NOW), day, 0))
        old, days = create_workspace(Path(scratch) / "old", _NOW), WINDOW.days
        with transaction(old) as db:
            ends = _NOW - timedelta(days=2 * days + 2)  # beyond the reach of every real day
            db.connection.execute(_YEAR, {"ends": ends, "count": 365 * _A_DAY, "a_day": _A_DAY})
            db.connection.execute(_READ_AND_PLACED)
        # There are too few real articles for so many days, so the earliest repeat some.
        for ago in range(days, 0, -1):
            accounts = [before[at % len(before)] for at in range(-ago * _A_DAY, (1 - ago) * _A_DAY)]
            group_articles(add_day(old, accounts, ago))
        with transaction(old) as db:
            db.connection.execute(_COMPARED)
        timed("After a year", add_day(old, day, 0))
        timed("A later poll", add_day(old, before[:100], -1))


if __name__ == "__main__":
    main()
