"""Discrepancies raised on real news, and planted ones found: `python -m benchmarks.discrepancies DATA`.

Those raised are read against `discrepancies.tsv`, which holds a model's label for each, by its hash.
"""

import argparse
import json
import random
import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import combinations, product
from pathlib import Path

from benchmarks.story_days import MONTHS, as_they_stood, kept_vectors, polls_of
from teller.hashing import content_hash
from teller.stories.discrepancies import discrepancies_in
from teller.stories.mentions import Mention, mentions_in
from teller.stories.records import Account, Discrepancy

_LABELS = Path(__file__).with_suffix(".tsv")
_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBER = re.compile(rf"\d[\d,]*(?:\.\d+)?|\b(?:{_WORDS.replace(' ', '|')})\b", re.IGNORECASE)
_A_DAY = datetime(2020, 6, 1, tzinfo=UTC)
_MOST_WORDS_SHARED = 0.7

Story = Sequence[Account]


def openings(data: Path, *splits: str) -> list[Story]:
    """AllSides' stories have no outlets or times, so each article is its own outlet's, of one day."""
    lines = [
        line
        for each in splits
        for line in (data / "allsides_neus" / f"{each}.source").read_text().split("\n")
    ]
    return [
        [
            Account(f"{number}/{at}", str(at), title.removeprefix("TITLE=> "), text, _A_DAY, _A_DAY)
            for at, (title, _, text) in enumerate(
                each.partition(". ARTICLE=> ") for each in line.split(" [SEP] ")
            )
        ]
        for number, line in enumerate(lines)
        if line
    ]


def whole_articles(data: Path) -> list[Story]:
    stories: dict[str, list[Account]] = {}
    for each in (json.loads(file.read_bytes()) for file in sorted(data.glob("basil/*/*.json"))):
        text, at = (
            "\n\n".join(map(" ".join, each["body-paragraphs"])),
            datetime.fromisoformat(f"{each['date']}T00:00Z"),
        )
        account = Account(each["uuid"], each["source"].lower(), each["title"], text, at, at)
        stories.setdefault(each["triplet-uuid"], []).append(account)
    return list(stories.values())


def raised(stories: Iterable[Story]) -> dict[str, Discrepancy]:
    """Each as it was first raised, by a hash of its key and of the first two articles quoted."""
    found: dict[tuple[str, str], Discrepancy] = {}
    for story in stories:
        for each in discrepancies_in(story):
            found.setdefault((story[0].story_id or story[0].article_id, each.key), each)
    return {
        content_hash("raised", each.key, sorted((each.one[0].sentence, each.other[0].sentence))): each
        for each in found.values()
    }


def report_raised(found: dict[str, Discrepancy], show: bool) -> None:
    labels = dict(line.split("\t") for line in _LABELS.read_text().splitlines())
    print(f"  raised {len(found)}:", dict(Counter(labels.get(key, "unlabelled") for key in found)))
    for key, each in found.items():
        if show or key not in labels:
            print(f"  {key} {labels.get(key, '')} {each.kind} {each.about}")
            for side, excerpt in [*(("A", one) for one in each.one), *(("B", one) for one in each.other)]:
                account = excerpt.account
                times = f"{account.published_at:%d %H:%M}, {account.written_at:%d %H:%M}"
                print(f"    {side} {account.outlet} {times} [{excerpt.words}] {excerpt.sentence}")


def shared_facts(story: Story) -> Iterator[tuple[Mention, Mention]]:
    """The same figure in two independent accounts' own words, the later second. Bounds are left out.

    A figure under 10 may be shared by chance, so the two must also count the same thing.
    """
    for first, second in combinations(sorted(story, key=lambda each: each.written_at), 2):
        for one, other in (
            product(mentions_in(first), mentions_in(second)) if first.is_independent_of(second) else ()
        ):
            these, those = one.figure, other.figure
            if (these.kind, these.value) != (those.kind, those.value) or not _NUMBER.search(those.wording):
                continue
            words = [set(re.findall(r"\w+", each.sentence.lower())) for each in (one, other)]
            is_copied = len(words[0] & words[1]) > _MOST_WORDS_SHARED * len(words[0] | words[1])
            is_exact = {these.shape, those.shape} <= {"exact", "about", "nearly", "at least" * bool(one.toll)}
            is_chance = (
                these.value / these.size < 10
                and these.kind in ("count", "time")
                and not these.nouns & those.nouns
            )
            if is_exact and not is_copied and not is_chance:
                yield one, other


def altered(mention: Mention) -> tuple[Account, str] | None:
    """Its account with the number changed throughout. A toll is lowered: a later, higher one is no error."""
    account, right = mention.account, _NUMBER.findall(mention.figure.wording)[0]
    value = float(right.replace(",", "")) if right[0].isdigit() else _WORDS.split().index(right.lower()) + 1
    factors = (
        [0.4, 0.6]
        if mention.toll or mention.figure.kind in ("age", "magnitude")
        else [0.4, 0.6, 1.5, 2, 3]
        if value >= 5
        else [2, 3]
    )
    changed = value * random.Random(mention.sentence).choice(factors)
    wrong = f"{changed:.1f}" if "." in right else f"{round(changed):,}"
    if float(wrong.replace(",", "")) in (0, value):
        return None
    spellings = [right, *([str(int(value)), _WORDS.split()[int(value) - 1]] if value in range(1, 13) else [])]
    number = re.compile(
        rf"(?<![\w.,])(?:{'|'.join(map(re.escape, spellings))})(?![.,]?\d|[a-z]{{3}})", re.IGNORECASE
    )
    return replace(
        account, title=number.sub(wrong, account.title), text=number.sub(wrong, account.text)
    ), wrong


def report_planted(stories: Iterable[Story], show: bool) -> None:
    """Each fact of a story is altered once, when it is first shared."""
    tried: Counter[str] = Counter()
    found: Counter[str] = Counter()
    done = set()
    for story in stories:
        for one, other in shared_facts(story):
            fact = story[0].story_id or story[0].article_id, other.figure.kind, other.figure.value
            if fact in done or not (planted := altered(other)):
                continue
            done.add(fact)
            account, wrong = planted
            changed = [account if each == other.account else each for each in story]
            quoted = [one for each in discrepancies_in(changed) for one in (*each.one, *each.other)]
            is_found = any(each.account == account and wrong in each.words for each in quoted)
            kind = (
                "toll"
                if other.toll
                else other.figure.kind
                if other.figure.kind in ("count", "age", "time")
                else "other"
            )
            tried[kind] += 1
            found[kind] += is_found
            if show and not is_found:
                print(f"  missed {other.figure.wording} as {wrong}: {other.sentence}\n    {one.sentence}")
    kinds = ", ".join(f"{kind} {found[kind]}/{count}" for kind, count in tried.most_common())
    print(f"  planted {tried.total()}, found {found.total() / tried.total():.0%}: {kinds}")


def report_time(stories: Sequence[Story]) -> None:
    """All the whole articles as one story, of one day."""
    accounts = [replace(each, published_at=_A_DAY, written_at=_A_DAY) for story in stories for each in story]
    for name, story in (("at first", accounts[:-1]), ("when one more joins", accounts)):
        start = time.process_time()
        discrepancies_in(story)
        print(f"a story of {len(story)} whole articles, {name}: {time.process_time() - start:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds each data set's own")
    parser.add_argument("--month", choices=list(MONTHS), default="august", help="july is for tuning")
    parser.add_argument("--show", action="store_true", help="print all that are raised, and those missed")
    arguments = parser.parse_args()
    is_tuning, embed, whole = arguments.month == "july", kept_vectors(), whole_articles(arguments.data)
    sets: dict[str, Sequence[Story]] = {
        "real days": list(as_they_stood(polls_of(arguments.data, MONTHS[arguments.month], embed))),
        "openings": openings(arguments.data, "train")[:600]
        if is_tuning
        else openings(arguments.data, "val", "test"),
        "whole articles": whole[not is_tuning :: 2],
    }
    embed.save()
    for name, stories in sets.items():
        print(name)
        report_raised(raised(stories), arguments.show)
        report_planted(stories, arguments.show)
    report_time(whole)


if __name__ == "__main__":
    main()
