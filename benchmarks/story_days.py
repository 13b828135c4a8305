"""A month of the real days as a desk would have met it: every version of every article, in its story."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from pathlib import Path

from benchmarks.news_days import read_news_days
from benchmarks.story_sets import KeptVectors
from teller.hashing import content_hash
from teller.stories.grouping import WINDOW, place
from teller.stories.records import Account, Embed
from teller.text.trimmings import without_outlet

MONTHS = {"july": 7, "august": 8}


def kept_vectors() -> KeptVectors:
    return KeptVectors(Path.home() / ".cache/teller-benchmarks/echo-vectors.pickle")


def polls_of(data: Path, month: int, embed: Embed) -> list[list[Account]]:
    """The new articles and edits that each reading of the feeds brought."""
    latest: dict[str, Account] = {}
    polls = []
    listed = (each for each in read_news_days(data) if each.first_seen.month == month)
    for seen, items in groupby(listed, lambda each: each.first_seen):
        new, edited = {}, []
        for each in items:
            key, title = content_hash("benchmark", each.link), without_outlet(each.title)
            if not (old := latest.get(key)):
                at = datetime.fromisoformat(each.published)
                new[key] = Account(key, each.outlet, title, each.teaser, at, at)
            elif (title, each.teaser) != (old.title, old.text):
                edited.append(replace(old, title=title, text=each.teaser, written_at=seen))
        earlier = [each for each in latest.values() if seen - each.published_at <= WINDOW]
        polls.append(edited + place(sorted(new.values(), key=lambda each: each.published_at), earlier, embed))
        latest |= {each.article_id: each for each in polls[-1]}
    return polls


def as_they_stood(polls: Sequence[Sequence[Account]]) -> Iterator[list[Account]]:
    """After each poll, each story that it changed, with the versions then current."""
    stories: dict[str, dict[str, Account]] = defaultdict(dict)
    for poll in polls:
        for account in poll:
            stories[account.story_id][account.article_id] = account
        yield from (list(stories[key].values()) for key in dict.fromkeys(each.story_id for each in poll))


def final_stories(polls: Sequence[Sequence[Account]]) -> list[list[Account]]:
    """Those that more than one outlet told."""
    stories = {story[0].story_id: story for story in as_they_stood(polls)}
    return [story for story in stories.values() if len({each.outlet for each in story}) > 1]
