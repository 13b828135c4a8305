"""Corrections among real edits, and planted ones: python -m benchmarks.amendments DATA [--held-out]

The real edits are July's, or August's when held out. Their labels in amendments.tsv are model-labelled:
"real" or "false" for each correction raised, and "missed" for an edit that holds one and raised nothing.

A planted error goes into an article's first version, and the real article is its second. Every other article
is also reworded, and gains a sentence. Half of BASIL's events are held out.
"""

import argparse
import csv
import json
import random
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice, pairwise
from pathlib import Path

from benchmarks.news_days import read_news_days
from benchmarks.planting import KINDS, Planted, Planter
from teller.hashing import content_hash
from teller.ingest.links import link_key
from teller.stories.amendments import amendments_between, still_carried
from teller.stories.records import Account
from teller.text.sentences import sentence_spans

_SYNONYMS = {
    "said": "stated", "says": "states", "told": "informed", "after": "following", "about": "regarding",
    "people": "individuals", "big": "large", "new": "fresh", "also": "further", "help": "assist",
    "many": "numerous", "show": "reveal", "called": "termed", "but": "yet", "because": "since",
}  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds news_days and basil")
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--size", type=int, default=100, help="errors of each kind, in each kind of article")
    parser.add_argument(
        "--show", action="store_true", help="print what was raised, and planted errors missed"
    )
    arguments = parser.parse_args()
    versions = _versions(arguments.data, 8 if arguments.held_out else 7)
    real(versions, arguments.show)
    teasers = [each[0] for each in versions if each[0].text]
    for name, accounts in (
        ("teasers", teasers),
        ("articles", list(_basil(arguments.data, arguments.held_out))),
    ):
        print(f"\nPlanted in {name}")
        planted(accounts, arguments.size, arguments.show)


def _versions(data: Path, month: int) -> list[list[Account]]:
    """The versions of each article that was first seen in that month."""
    articles: dict[str, list[Account]] = {}
    for each in read_news_days(data):
        versions = articles.setdefault(key := link_key(each.link), [])
        first = versions[0].published_at if versions else each.first_seen
        if all((each.title, each.teaser) != (seen.title, seen.text) for seen in versions):
            versions.append(
                Account(key, each.outlet, each.title, each.teaser, first, each.first_seen, each.link)
            )
    return [each for each in articles.values() if each[0].published_at.month == month]


def _basil(data: Path, held_out: bool) -> Iterator[Account]:
    for path in sorted(data.glob("basil/*/*.json")):
        row = json.loads(path.read_text(encoding="utf-8"))
        text = "\n\n".join(" ".join(paragraph) for paragraph in row["body-paragraphs"])
        day = datetime(int(path.parent.name), 1, 1, tzinfo=UTC)
        if zlib.crc32(row["triplet-uuid"].encode()) % 2 == held_out:
            yield Account(
                path.stem, row["source"], row["title"], text, day, day, story_id=row["triplet-uuid"]
            )


def edit_key(before: Account, after: Account, words: str = "") -> str:
    return content_hash("edit/1", before.title, before.text, after.title, after.text, words)[:10]


def real(articles: list[list[Account]], show: bool) -> None:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        labels = {row["key"]: row["label"] for row in csv.DictReader(file, delimiter="\t")}
    edits = [pair for versions in articles for pair in pairwise(versions)]
    counts = Counter[str]()
    for before, after in edits:
        found = amendments_between(before, after)
        counts["missed"] += not found and labels.get(edit_key(before, after)) == "missed"
        for each in found:
            label = labels.get(key := edit_key(before, after, each.before.words), "unlabelled")
            counts[label] += 1
            if show or label == "unlabelled":
                print(f"{key} [{label}] {each.before.words} > {each.after.words}")
                print(f"    {each.before.sentence}\n    {each.after.sentence}")
    print(f"{len(edits)} real edits:", dict(counts))


def planted(accounts: list[Account], size: int, show: bool) -> None:
    sentences = [text for each in accounts for text in _sentences(each)]
    planter = Planter(random.Random(0).sample(sentences, min(200, len(sentences))))
    for kind in (*KINDS, "spelling"):
        counts = Counter[str]()
        for at, (true, error, sentence) in enumerate(islice(_errors(accounts, kind, planter), size)):
            before = replace(
                true,
                title=true.title.replace(sentence, error.claim),
                text=true.text.replace(sentence, error.claim),
            )
            found = amendments_between(before, _reworded(true) if at % 2 else true)
            right = [
                each
                for each in found
                if each.before.sentence in error.claim or error.claim in each.before.sentence
            ]
            counts.update(planted=1, found=bool(right), extra=len(found) - bool(right))
            if right:
                others = [
                    each
                    for each in accounts
                    if (each.story_id or each.article_id) != (true.story_id or true.article_id)
                ]
                counts["in a copy"] += bool(still_carried(right[0], before))
                counts["in the corrected copy"] += bool(still_carried(right[0], true))
                counts["in 5 strangers"] += any(
                    still_carried(right[0], each) for each in random.Random(at).sample(others, 5)
                )
            elif show:
                print(f"    {error.wrong} > {error.right}: {error.claim}")
        print(f"{kind}:", dict(counts))


def _sentences(account: Account) -> list[str]:
    headline = [] if account.story_id else [account.title]
    return [*headline, *(account.text[start:end] for start, end in sentence_spans(account.text))]


def _errors(accounts: list[Account], kind: str, planter: Planter) -> Iterator[tuple[Account, Planted, str]]:
    """At most one for an article, in a sentence drawn from it."""
    for account in random.Random(kind).sample(accounts, len(accounts)):
        sentences = _sentences(account)
        drawn = random.Random(kind + account.title).sample(sentences, len(sentences))
        for sentence in drawn[: 5 if kind in ("name", "place", "spelling") else None]:
            if error := _misspelt(planter, sentence) if kind == "spelling" else planter.plant(kind, sentence):
                yield account, error, sentence
                break


def _misspelt(planter: Planter, sentence: str) -> Planted | None:
    """Two letters of a person's surname change places."""
    name = planter.plant("name", sentence)
    right = name.right.split()[-1] if name else ""
    wrong = right[:2] + right[2:4][::-1] + right[4:]
    return Planted("spelling", sentence.replace(right, wrong), wrong, right) if wrong != right else None


def _synonym(word: re.Match[str]) -> str:
    return _SYNONYMS.get(word[0], word[0])


def _reworded(account: Account) -> Account:
    title, text = (re.sub(r"\b[a-z]+\b", _synonym, each) for each in (account.title, account.text))
    return replace(account, title=title, text=f"{text}\n\nA further 12 officials are to meet on Friday.")


if __name__ == "__main__":
    main()
