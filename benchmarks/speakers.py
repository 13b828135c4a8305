"""Whether speakers are told apart: python -m benchmarks.speakers DATA [--held-out] [--show]

GUM: each mention of a person that is a subject and no pronoun is treated as a speaker, and each pair of
wordings is scored against the gold coreference. Half of the articles are held out.

BASIL: the speakers that claims carry, article by article. It has no gold, so `--show` prints each merge,
within a story and across stories, to be read. Two thirds of the events are held out.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import combinations
from pathlib import Path

from benchmarks.rewrites import read_gum
from teller.claims.records import ArticleText
from teller.claims.statements import statements_in
from teller.stories.records import Account
from teller.stories.speakers import Speaker, identify, surnames_in

_DAY = datetime(2020, 1, 1, tzinfo=UTC)
_LONGEST_MENTION = 12


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds basil and gum_news")
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    gum(arguments.data, arguments.held_out, arguments.show)
    basil(arguments.data, arguments.held_out, arguments.show)


def gum(data: Path, held_out: bool, show: bool) -> None:
    counts = Counter[str]()
    for path in sorted(data.glob("gum_news/*.conllu"))[held_out::2]:
        article = read_gum(path).article
        account = Account("a", "gum", article.title, article.text, _DAY, _DAY, story_id=path.stem)
        gold: dict[str, set[str]] = defaultdict(set)
        for wording, entity in _subjects(path):
            gold[wording].add(entity)
        found = identify([("a", each) for each in gold], [account], [])
        for one, other in combinations(gold, 2):
            is_same, is_merged = bool(gold[one] & gold[other]), found["a", one] == found["a", other]
            verdict = (
                "right" if is_same and is_merged else "wrong" if is_merged else "missed" if is_same else ""
            )
            counts[verdict] += 1
            if show and verdict in ("wrong", "missed"):
                print(f"{verdict}: {one} | {other}")
    print(
        f"GUM pairs: {counts['right']} merged rightly, {counts['wrong']} wrongly, {counts['missed']} missed"
    )


def _subjects(path: Path) -> Iterator[tuple[str, str]]:
    """The wording and the entity of each mention of one person that is headed by a subject noun."""
    for sentence in path.read_text(encoding="utf-8").split("\n\n"):
        rows = [row for line in sentence.splitlines() if (row := line.split("\t"))[0].isdigit()]
        opened: list[tuple[str, str, int]] = []
        for at, row in enumerate(rows):
            brackets = "".join(re.findall(r"Entity=([^|]+)", row[9]))
            opened += [(entity, kind, at) for entity, kind in re.findall(r"\((\d+)-(\w+)", brackets)]
            for _ in range(min(len(opened), brackets.count(")"))):
                entity, kind, start = opened.pop()
                span = rows[start : at + 1]
                head = next(each for each in span if not start < int(each[6]) <= at + 1)
                is_subject = head[7].startswith("nsubj") and head[4] in ("NN", "NNP")
                if kind == "person" and is_subject and len(span) <= _LONGEST_MENTION:
                    yield (
                        "".join(each[1] + " " * ("SpaceAfter=No" not in each[9]) for each in span).strip(),
                        entity,
                    )


def basil(data: Path, held_out: bool, show: bool) -> None:
    stories: dict[str, list[Account]] = defaultdict(list)
    for path in sorted(data.glob("basil/*/*.json")):
        row = json.loads(path.read_text(encoding="utf-8"))
        text, story = "\n".join(" ".join(each) for each in row["body-paragraphs"]), row["triplet-uuid"]
        stories[story].append(
            Account(path.stem, row["source"], row["title"], text, _DAY, _DAY, story_id=story)
        )
    known: list[Speaker] = []
    counts = Counter[str]()
    for accounts in (each for at, each in enumerate(stories.values()) if bool(at % 3) == held_out):
        quoted = [
            (account.article_id, each.speaker)
            for account in accounts
            for each in statements_in(ArticleText(account.title, account.text))
            if each.speaker
        ]
        first: dict[tuple[str, str], Speaker] = {}
        for size in range(1, len(accounts) + 1):
            so_far = [each for each in quoted if each[0] in {one.article_id for one in accounts[:size]}]
            surnames = surnames_in([written for _, written in so_far], accounts[:size])
            stored = [each for each in (*known, *first.values()) if each.name.split()[-1].lower() in surnames]
            found = identify(so_far, accounts[:size], stored)
            counts.update(
                "moved" if found[key].speaker_id != each.speaker_id else "stayed"
                for key, each in first.items()
            )
            first = found
        for speaker in dict.fromkeys(found.values()):
            forms = sorted(
                {written for (_, written), each in found.items() if each == speaker} - {speaker.name}
            )
            earlier = {
                f"{each.name} ({each.role})" for each in known if each.speaker_id == speaker.speaker_id
            }
            counts.update(speakers=1, joined=len(forms), recognised=bool(earlier))
            if show and (forms or earlier):
                print(
                    f"{speaker.name} ({speaker.role})",
                    *forms,
                    *(f"= {each}" for each in sorted(earlier)[:1]),
                    sep=" | ",
                )
        known += dict.fromkeys(found.values())
    print("BASIL:", dict(counts))


if __name__ == "__main__":
    main()
