"""How many claims can be understood without their article: python -m benchmarks.stand_alone DATA

Prints a seeded sample of the claims that whole articles give, each with its context, and counts their labels
in stand_alone.tsv, which are model-labelled:

- words: its own words leave nothing to be looked up;
- date: they do but for a date such as "on Tuesday";
- context: its headline, lead, date, place and speaker supply the rest;
- article: more of the article is needed.

Parts 0 and 1 of the articles are for tuning.
"""

import argparse
import csv
import random
from collections import Counter
from itertools import accumulate
from pathlib import Path

from benchmarks.rewrites import PARTS, dated_articles
from teller.claims.context import context_of
from teller.claims.extraction import Extractor
from teller.claims.settings import ClaimSettings
from teller.claims.worthiness import Worthiness
from teller.hashing import content_hash


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds basil and gum_news")
    parser.add_argument("--pages", type=Path, help="a folder of articles as HTML files")
    parser.add_argument("--part", type=int, nargs="+", choices=range(PARTS), default=[2, 3])
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        labels = {row["key"]: row["label"] for row in csv.DictReader(file, delimiter="\t")}

    articles = list(dated_articles(arguments.data, arguments.pages, arguments.part))
    chance = random.Random(arguments.seed)
    chance.shuffle(articles)
    extractor, counts = Extractor(ClaimSettings(), Worthiness("cpu")), Counter[str]()
    # One claim from each article, so that no story weighs more than another.
    for article, day in articles:
        if counts.total() == arguments.size:
            break
        (statements,) = extractor.read([article])
        if not (chosen := extractor.choose(statements)):
            continue
        statement = random.Random(f"{arguments.seed} {article.title}").choice(chosen)
        context = context_of(article, day, statement.speaker)
        key = content_hash("stand-alone/1", article.title, statement.claim)[:10]
        counts[labels.get(key, "unlabelled")] += 1
        print(f"{counts.total()}. {key} [{labels.get(key, 'unlabelled')}] {statement.claim}")
        given = [
            context.date and f"{context.date:%Y-%m-%d}",
            context.place,
            context.speaker,
            context.headline,
        ]
        print("   ", *(each or "-" for each in given), context.lead, sep=" | ")
    print(f"{counts.total()} claims, of which {counts['unlabelled']} have no label")
    alone, dated, placed = accumulate(counts[each] for each in ("words", "date", "context"))
    print(f"{alone} stand alone by their words, {dated} with their date, and {placed} with their context")


if __name__ == "__main__":
    main()
