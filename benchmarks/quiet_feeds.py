"""How often a real feed is wrongly called frozen, and how soon one that froze would be named.

Each outlet's section of `news_days` is a feed, polled when the capture was.
"""

import argparse
import json
import tempfile
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from typing import Any

from teller.pipeline.operations.setup import create_workspace
from teller.pipeline.reporting.marts import build_marts
from teller.publish.health import feed_fault
from teller.warehouse.connection import lingering, transaction

_POLLS_BETWEEN_LOOKS = 3


def polls_in(data: Path) -> dict[datetime, list[dict[str, Any]]]:
    polls = defaultdict(list)
    for file in sorted((data / "news_days").glob("*.jsonl")):
        for row in map(json.loads, file.read_bytes().splitlines()):
            listing = {"feed_id": f"{row['source']} {row['section']}", "article_id": row["link"]}
            dated = {"title_key": "", "published_at": datetime.fromisoformat(row["pubDate"])}
            polls[datetime.fromisoformat(row["first_seen"])].append(listing | dated)
    return dict(sorted(polls.items()))


def replay(polls: dict[datetime, list[dict[str, Any]]], home: Path) -> list[dict[str, Any]]:
    """The rows of `feed_health` after every few polls."""
    feeds = sorted({each["feed_id"] for listings in polls.values() for each in listings})
    build_marts(desk := create_workspace(home, min(polls)))
    poll = {"url": "", "outcome": "ok", "seconds": 0.0, "entries": 1, "new_articles": 0, "edited_articles": 0}
    looks = []
    with lingering():
        with transaction(desk) as db:
            plain = {"satire": False, "removed": False}
            db.append("feed_versions", [{"feed_id": each, "url": each} | plain for each in feeds])
        for number, (time, listings) in enumerate(polls.items()):
            with transaction(replace(desk, as_of=time.astimezone(UTC))) as db:
                db.append("listings", listings)
                db.append("fetch_attempts", [poll | {"feed_id": each} for each in feeds])
                if number % _POLLS_BETWEEN_LOOKS == 0:
                    looks += db.rows("from feed_health where quiet_since is not null")
    return looks


def hours_until_named(look: dict[str, Any]) -> int:
    """From its last article, had it listed no more."""
    for hours in range(24 * 365):
        then = look["quiet_since"] + timedelta(hours=hours)
        if feed_fault(look | {"last_success_at": then}, then):
            break
    return hours


def report(looks: list[dict[str, Any]]) -> None:
    print("| Feed | Days | Days called frozen | Median hours until a freeze is named |\n|---|---|---|---|")
    for feed in sorted({each["feed_id"] for each in looks}):
        own = [each for each in looks if each["feed_id"] == feed]
        days = {each["last_success_at"].date() for each in own}
        named = {e["last_success_at"].date() for e in own if feed_fault(e, e["last_success_at"])}
        print(f"| {feed} | {len(days)} | {len(named)} | {median(map(hours_until_named, own)):.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds news_days")
    with tempfile.TemporaryDirectory() as scratch:
        report(replay(polls_in(parser.parse_args().data), Path(scratch) / "desk"))


if __name__ == "__main__":
    main()
