"""Measures the claims stage: python -m benchmarks.claims {worthiness,merges,events,grouping} [DATA_FOLDER]"""

import argparse
import csv
import json
import random
import tempfile
import time
from collections import defaultdict
from itertools import combinations, product
from pathlib import Path

from teller.claims.context import context_of
from teller.claims.events import same_event
from teller.claims.grouping import Grouper, Judge, entailment_judge, wording_of
from teller.claims.records import ArticleText
from teller.claims.settings import ClaimSettings
from teller.claims.worthiness import Worthiness
from teller.cognition.backends import answerer
from teller.config import DEFAULT_MODELS
from teller.items import ClaimContext
from teller.pipeline.operations.setup import create_workspace
from teller.warehouse.claims import add_claims, wordings_near
from teller.warehouse.connection import transaction

# As many claims as one batch of articles can bring.
_BATCH = 600


def worthiness(data: Path) -> None:
    """Macro-F1 and speed on ClaimBuster's two-class test set, at the default threshold."""
    from sklearn.metrics import f1_score, roc_auc_score

    rows = json.loads((data / "claimbuster/two_class/test.json").read_text(encoding="utf-8"))
    scorer, labels = Worthiness("cpu"), [row["label"] for row in rows]
    scorer.score(["This loads the model."])
    started = time.perf_counter()
    scores = [worth.checkworthy for worth in scorer.score([row["text"] for row in rows])]
    milliseconds = 1000 * (time.perf_counter() - started) / len(rows)
    threshold = ClaimSettings().min_checkworthiness
    f1 = f1_score(labels, [score >= threshold for score in scores], average="macro")
    print(f"{len(rows)} sentences: macro-F1 {f1:.3f} at {threshold}, AUC {roc_auc_score(labels, scores):.3f}")
    print(f"{milliseconds:.1f} ms a sentence")


def _merged(one: str, other: str, judge: Judge) -> bool:
    grouper = Grouper([], judge)
    return grouper.place(wording_of(one)) == grouper.place(wording_of(other))


def merges(data: Path) -> None:
    """Wrong merges among SciFact's pairs of claims that one abstract supports and contradicts."""
    by_abstract: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    with (data / "scifact/claims_validation.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    with (data / "scifact/claims_train.csv").open(encoding="utf-8", newline="") as file:
        rows += csv.DictReader(file)
    for row in rows:
        by_abstract[row["evidence_doc_id"]][row["evidence_label"]].add(row["claim"])
    pairs = [
        pair for claims in by_abstract.values() for pair in product(claims["SUPPORT"], claims["CONTRADICT"])
    ]
    judge = entailment_judge(answerer(DEFAULT_MODELS["stance"], "cpu"))
    wrong = [pair for pair in pairs if _merged(*pair, judge)]
    print(f"{len(wrong)} of {len(pairs)} opposed pairs merged", *wrong, sep="\n")


def events(data: Path) -> None:
    """How often one short sentence, put into two articles, is taken for one claim.

    The pairs are from AllSides' stories (Lee et al. 2022), whose even lines are for tuning. All count as
    published on one day, so that only their openings tell them apart.
    """
    lines = (data / "allsides_neus/headline_11_2021-10-19_crawled_all.jsonl").read_bytes().splitlines()
    stories = [
        (
            row["topic"],
            [context_of(ArticleText(each["newsTitle"], "\n".join(each["newBody"]))) for each in news],
        )
        for row in map(json.loads, lines[1::2])
        if (news := row["news"].values())
    ]
    kinds: dict[str, list[tuple[ClaimContext, ClaimContext]]] = defaultdict(list)
    for _, contexts in stories:
        kinds["two outlets' own reports of one story"] += combinations(contexts, 2)
    for (topic, one), (other_topic, other) in combinations(stories, 2):
        kinds["two stories on one topic" if topic == other_topic else "two topics"].append((one[0], other[0]))
    for kind, pairs in kinds.items():
        merged = sum(same_event("Police arrested two people.", *pair) for pair in pairs)
        print(f"{kind}: {merged:,} of {len(pairs):,} pairs merged ({merged / len(pairs):.1%})")


def _invented(count: int) -> list[str]:
    """Claims over a skewed vocabulary. A third have no figure, and a tenth repeat an earlier one."""
    chance = random.Random(0)
    vocabulary = ["".join(chance.choices("bcdfglmnprt", k=6)) for _ in range(20_000)]
    claims: list[str] = []
    for _ in range(count):
        words = [vocabulary[int(len(vocabulary) ** chance.random()) - 1] for _ in range(12)]
        figure = chance.choice(["", f" {chance.randrange(100)}%", f" {chance.randrange(10_000)}"])
        repeats = claims and chance.random() < 0.1
        claims.append(
            chance.choice(claims).upper() if repeats else f"{' '.join(words).capitalize()}{figure}."
        )
    return claims


def grouping() -> None:
    """The time to group claims into one warehouse, a batch at a time. Calls to the model are only counted."""
    claims, judged = _invented(100_000), []

    def judge(one: str, other: str) -> bool:
        judged.append(one)
        return False

    with tempfile.TemporaryDirectory() as folder:
        workspace, started, done = create_workspace(Path(folder)), time.perf_counter(), 0
        for total in (10_000, 30_000, 100_000):
            for start in range(done, total, _BATCH):
                wordings = [wording_of(claim) for claim in claims[start : min(total, start + _BATCH)]]
                with transaction(workspace) as db:
                    grouper = Grouper(wordings_near(db, wordings), judge)
                for wording in wordings:
                    grouper.place(wording)
                with transaction(workspace) as db:
                    add_claims(db, [(wording, 1.0) for wording in grouper.added])
            done, seconds = total, time.perf_counter() - started
            each = 1000 * seconds / total
            print(
                f"{total:,} claims: {seconds:.1f} s, {each:.2f} ms each, {len(judged)} pairs judged",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    measures = parser.add_subparsers(dest="measure", required=True)
    for name in ("worthiness", "merges", "events"):
        measures.add_parser(name).add_argument("data", type=Path)
    measures.add_parser("grouping")
    arguments = parser.parse_args()
    if arguments.measure == "grouping":
        grouping()
    else:
        {"worthiness": worthiness, "merges": merges, "events": events}[arguments.measure](arguments.data)


if __name__ == "__main__":
    main()
