"""Minimal pairs, by kind, through retrieval and the live rules: `python -m benchmarks.pairs DATA`."""

import argparse
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import get_args

from benchmarks.arguments import open_lab
from teller.decision.status import Status
from teller.evaluation.claim_sets import Abstract
from teller.evidence.retrieval import Query, item_of
from teller.items import ClaimContext
from teller.pipeline.scoring.rules import live_rules, open_panel
from teller.section import read_toml

_MADE_AT = datetime(2025, 7, 15, tzinfo=UTC)
_KINDS = ("paraphrase", "negation", "figure", "date", "name", "outdated", "silent")
_STATUSES = get_args(Status)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="also print each claim's verdict")
    parser.add_argument("--dated", action="store_true", help="give each claim its date, as an article does")
    lab, arguments = open_lab(parser)
    passages = read_toml(Path(__file__).with_name("pairs.toml"))["passages"]
    corpus = {
        each["text"]: Abstract("", each["text"], (_MADE_AT - timedelta(days=each["days_old"])).isoformat())
        for each in passages
    }
    claims = [(kind, each[kind]) for kind in _KINDS for each in passages if kind in each]
    context = ClaimContext(date=_MADE_AT if arguments.dated else None)
    queries = [Query(claim, made_at=_MADE_AT, context=context) for _, claim in claims]
    found = lab.retriever("pairs", corpus).evidence(queries)
    items = [item_of(claim, hits, context) for (_, claim), hits in zip(claims, found, strict=True)]
    panel = open_panel(lab.workspace)
    verdicts = lab.judged(panel, live_rules(lab.workspace, panel), items)
    counts = Counter((kind, verdict.status) for (kind, _), verdict in zip(claims, verdicts, strict=True))
    for (kind, claim), item, verdict in zip(claims, items, verdicts, strict=True) if arguments.show else ():
        print(f"{kind:10} {verdict.status:12} {verdict.risk:.2f} {len(item.passages)} {claim}")
    print(f"{len(claims)} claims".ljust(12), *_STATUSES)
    for kind in _KINDS:
        print(f"{kind:12}", *(f"{counts[kind, status]:{len(status)}}" for status in _STATUSES))


if __name__ == "__main__":
    main()
