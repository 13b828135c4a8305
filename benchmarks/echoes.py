"""How rightly another outlet is said to report a claim: `python -m benchmarks.echoes DATA`.

`echoes.tsv` holds a model's label for each sampled pair of a claim and an article, by its hash.
"""

import argparse
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.story_days import MONTHS, final_stories, kept_vectors, polls_of
from teller.claims.records import ArticleText
from teller.claims.statements import statements_in
from teller.hashing import content_hash
from teller.stories.echoes import echoes_of
from teller.stories.mentions import sentences_of
from teller.stories.records import Account, Embed, Said

_LABELS = Path(__file__).with_suffix(".tsv")
_FROM_A_STORY, _FOR_RECALL, _FOR_PRECISION = 2, 150, 100

Pair = tuple[Said, Account]


def claims_of(story: Sequence[Account]) -> list[Said]:
    """Every statement that is not set aside, however little worth checking."""
    return [
        Said(content_hash("claim", account.outlet, each.claim), each.claim, outlet=account.outlet)
        for account in story
        for each in statements_in(ArticleText(account.title, account.text))
        if not each.reason
    ]


def key_of(pair: Pair) -> str:
    said, account = pair
    return content_hash("echo", said.claim, account.title, account.text)


def sampled(stories: Sequence[Sequence[Pair]], size: int) -> list[Pair]:
    """No long story may fill the sample."""
    pairs = (pair for story in stories for pair in sorted(story, key=key_of)[:_FROM_A_STORY])
    return sorted(pairs, key=lambda pair: key_of(pair)[::-1])[:size]


def report(stories: Sequence[Sequence[Account]], embed: Embed) -> None:
    claims, start = [claims_of(story) for story in stories], time.process_time()
    echoes = [echoes_of(own, story, embed) for own, story in zip(claims, stories, strict=True)]
    seconds = time.process_time() - start
    print(f"{sum(map(len, claims))} claims, {sum(map(len, echoes))} echoes, {seconds:.0f} s")
    quoted = {(claim_id, each.account.article_id): each.sentence for own in echoes for claim_id, each in own}
    pairs = [
        [(said, account) for said in own for account in story if account.outlet != said.outlet]
        for own, story in zip(claims, stories, strict=True)
    ]
    found = [[pair for pair in own if (pair[0].claim_id, pair[1].article_id) in quoted] for own in pairs]
    labels = dict(line.split("\t") for line in _LABELS.read_text().splitlines())
    for name, sample in (("echoes", sampled(found, _FOR_PRECISION)), ("pairs", sampled(pairs, _FOR_RECALL))):
        counts: Counter[str] = Counter()
        for said, account in sample:
            key, sentence = key_of((said, account)), quoted.get((said.claim_id, account.article_id))
            counts[f"{labels.get(key, 'unlabelled')}, {'found' if sentence else 'not found'}"] += 1
            if key not in labels:
                shown = sentence if name == "echoes" else " | ".join(sentences_of(account))
                print(f"{key} {said.claim}\n  > {shown}")
        print(f"a sample of {name}:", dict(sorted(counts.items())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds each data set's own")
    parser.add_argument("--month", choices=list(MONTHS), default="august", help="july is for tuning")
    arguments, embed = parser.parse_args(), kept_vectors()
    report(final_stories(polls_of(arguments.data, MONTHS[arguments.month], embed)), embed)
    embed.save()


if __name__ == "__main__":
    main()
