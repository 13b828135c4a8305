"""Finding earlier fact-checks, on CheckThat! 2020 task 2: `python -m benchmarks.retrieval DATA`.

The labels are by Shaar et al. 2020. With TELLER_EVIDENCE__QUERY_MODEL=reader, it measures query generation.
"""

import argparse
import csv
from collections import defaultdict

import numpy as np

from benchmarks.arguments import open_lab
from teller.evaluation.claim_sets import Abstract
from teller.evaluation.files import csv_rows, text_of
from teller.evaluation.scores import with_interval
from teller.evidence.retrieval import Query


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="test", choices=["train", "dev", "test"])
    parser.add_argument("--posts", type=int, default=1000)
    lab, arguments = open_lab(parser)
    folder = lab.data / "checkthat2020_task2"
    rows = csv_rows(folder / "verified_claims.docs.tsv", dialect=csv.excel_tab)
    corpus = {row[""]: Abstract(row["title"].strip(), row["vclaim"].strip()) for row in rows}
    retriever = lab.retriever("checkthat", corpus)
    wanted = defaultdict(set)
    for line in text_of(folder / arguments.split / "tweet-vclaim-pairs.qrels").splitlines():
        post, _, claim, _ = line.split()
        wanted[post].add(_letters(corpus[claim].title))
    precisions = []
    posts = csv_rows(folder / arguments.split / "tweets.queries.tsv", dialect=csv.excel_tab)
    for row in [each for each in posts if each[""] in wanted][: arguments.posts]:
        hits = retriever.search(Query(row["tweet_content"]), 5)
        titles = dict.fromkeys(_letters(hit.passage.title or "") for hit in hits)
        ranks = [rank for rank, title in enumerate(titles, start=1) if title in wanted[row[""]]]
        precisions.append(sum(n / rank for n, rank in enumerate(ranks, start=1)) / len(wanted[row[""]]))
    print(f"MAP@5 on {len(precisions)} posts: {with_interval(np.mean, np.array(precisions))}")


def _letters(title: str) -> str:
    """The corpus lists some fact-checks twice, with other quotation marks. Teller counts those as one."""
    return "".join(filter(str.isalnum, title))


if __name__ == "__main__":
    main()
