"""How well articles are grouped into stories and voices, and how fast.

python -m benchmarks.stories DATA [--speed]
"""

import argparse
import time
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import combinations
from pathlib import Path

from benchmarks import story_sets
from benchmarks.story_sets import KeptVectors, Labelled
from teller.hashing import content_hash
from teller.stories.grouping import WINDOW, place
from teller.stories.likeness import gist_of
from teller.stories.records import Account, Embed

_BATCH, _A_DAY = 1000, 5000


def placed_in_batches(new: Sequence[Account], embed: Embed, earlier: Sequence[Account] = ()) -> list[Account]:
    placed = list(earlier)
    for batch in (new[at : at + _BATCH] for at in range(0, len(new), _BATCH)):
        start = bisect_left(placed, batch[0].published_at - WINDOW, key=lambda each: each.published_at)
        placed += place(batch, placed[start:], embed)
    return placed[len(earlier) :]


def _pairs(labels: Iterable[Hashable]) -> int:
    return sum(count * (count - 1) // 2 for count in Counter(labels).values())


def score(name: str, labelled: Labelled, embed: Embed) -> list[Account]:
    placed = placed_in_batches([account for account, _ in labelled], embed)
    stories, events = [each.story_id for each in placed], [event for _, event in labelled]
    right, given, true = _pairs(zip(stories, events, strict=True)), _pairs(stories), _pairs(events)
    figures = f"precision {right / given:.3f}  recall {right / true:.3f}  F1 {2 * right / (given + true):.3f}"
    print(f"{name:40} {len(placed):5} articles  {figures}")
    return placed


def look_alikes(name: str, labelled: Labelled, embed: Embed) -> None:
    """Two events are merged when the commonest story of each is the same."""
    stories: dict[str, Counter[str]] = defaultdict(Counter)
    for account, (_, event) in zip(score(name, labelled, embed), labelled, strict=True):
        stories[event][account.story_id] += 1
    pairs = [(stories[event], stories[f"{event}plus"]) for event in list(stories) if event.endswith("ecb")]
    merged = sum(one.most_common(1)[0][0] == other.most_common(1)[0][0] for one, other in pairs)
    touching = sum(bool(one.keys() & other.keys()) for one, other in pairs)
    joined = sum(one[story] * other[story] for one, other in pairs for story in one)
    share = joined / sum(one.total() * other.total() for one, other in pairs)
    print(f"  of {len(pairs)} pairs of events, {merged} merged and {touching} share some story")
    print(f"  {share:.1%} of the pairs of articles on look-alike events are in one story")


def real_days(data: Path, embed: Embed) -> None:
    for month in (8, 7):
        placed = placed_in_batches(story_sets.real_days(data, month), embed)
        sizes = Counter(each.story_id for each in placed)
        print(f"Month {month}: {len(placed)} articles, {len(sizes)} stories, largest {max(sizes.values())}")
    story = {each.article_id: each.story_id for each in placed}
    rows = [line.split() for line in Path(__file__).with_suffix(".tsv").read_text().splitlines()[1:]]
    for label in ("same", "different"):
        together = [story[one] == story[other] for one, other, given in rows if given == label]
        print(f"  July's close pairs labelled {label}: {sum(together)} of {len(together)} in one story")


def voices(name: str, placed: Sequence[Account]) -> None:
    pairs = [(a, b) for a, b in combinations(placed, 2) if a.story_id == b.story_id and a.outlet != b.outlet]
    shared = sum(not one.is_independent_of(other) for one, other in pairs)
    print(f"  {name}: {shared} of {len(pairs)} pairs of outlets in a story are one voice")


def speed(data: Path, kept: KeptVectors) -> None:
    """A day of 5,000 articles with text, after a full window of such days whose vectors are remembered."""
    sets = story_sets.allsides(data) + story_sets.ecb_plus(data) + story_sets.undated_allsides(data, 1)
    pool = [account for account, _ in sets] + story_sets.real_days(data, 7)
    start, step = pool[0].published_at, timedelta(days=1) / _A_DAY
    earlier = [
        replace(
            each, article_id=str(n), story_id=content_hash("story/1", str(n)), published_at=start + n * step
        )
        for n, each in enumerate((pool * 3)[: WINDOW.days * _A_DAY])
    ]
    new = [replace(a, published_at=start + WINDOW + n * step) for n, a in enumerate(pool[:_A_DAY])]
    kept([gist_of(each) for each in pool])
    began = time.perf_counter()
    kept.embedder.embed([gist_of(each) for each in new])
    embedded = time.perf_counter()
    placed_in_batches(new, kept, earlier)
    print(f"Embedding {embedded - began:.0f} s, placing {time.perf_counter() - embedded:.0f} s")


def accuracy(data: Path, embed: Embed) -> None:
    for timing, spread in (("as dated", False), ("spread over a day", True)):
        whole = story_sets.allsides(data, spread=spread)
        score(f"AllSides {timing}, earlier half", whole[: len(whole) // 2], embed)
        score(f"AllSides {timing}, later half", whole[len(whole) // 2 :], embed)
        placed = score(f"AllSides {timing}, whole", whole, embed)
    voices("AllSides", placed)
    score("NeuS, 150 stories a day", story_sets.undated_allsides(data, 150), embed)
    voices("BASIL", score("BASIL, whole articles", story_sets.basil(data), embed))
    ecb = story_sets.ecb_plus(data)
    for name, odd in (("ECB+ odd topics (tuning)", 1), ("ECB+ even topics (held out)", 0)):
        look_alikes(name, [each for each in ecb if int(each[1].partition("e")[0]) % 2 == odd], embed)
    real_days(data, embed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds each data set's own")
    parser.add_argument("--speed", action="store_true", help="time a day of 5,000 articles instead")
    arguments, embed = parser.parse_args(), KeptVectors()
    (speed if arguments.speed else accuracy)(arguments.data, embed)
    embed.save()


if __name__ == "__main__":
    main()
