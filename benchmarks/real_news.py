"""How often unrelated news is contradicted: `python -m benchmarks.real_news DATA FEED...`.

Each captured feed's claims are checked against the corpora of Check-COVID and AVeriTeC together.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.arguments import open_lab
from teller.errors import InputError
from teller.evaluation.claim_sets import CLAIM_SETS
from teller.evaluation.files import sample
from teller.evaluation.lab import Lab
from teller.evaluation.scores import share
from teller.evidence.retrieval import Query, item_of
from teller.pipeline.news.claims import extract_claims
from teller.pipeline.news.feeds import add_feeds
from teller.pipeline.news.ingest import ingest_feeds
from teller.pipeline.operations.setup import create_workspace
from teller.pipeline.scoring.rules import live_rules, open_panel
from teller.warehouse.connection import transaction
from teller.workspace import CONFIG_FILE


def news_claims(lab: Lab, feeds: Sequence[Path], count: int) -> list[str]:
    home = create_workspace(lab.folder / "news").home
    (home / CONFIG_FILE).write_text(
        'ingest = { page_seconds = 0, max_age_days = 9999 }\nclaims.paraphrase_model = ""'
    )
    workspace = create_workspace(home)
    for feed in feeds:
        try:
            add_feeds(workspace, str(feed))
        except InputError as error:
            print(error)
    ingest_feeds(workspace)
    extract_claims(workspace)
    with transaction(workspace) as db:
        return sample(db.column("select claim from live.claims order by claim_id"), count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--feeds", nargs="+", type=Path, required=True)
    parser.add_argument("--claims", type=int, default=1000)
    lab, arguments = open_lab(parser)
    claims = news_claims(lab, arguments.feeds, arguments.claims)
    covid, pooled = (
        lab.retriever(folder, CLAIM_SETS[folder.partition("/")[0]](lab.data, "test")[1])
        for folder in ("check-covid", "averitec/test")
    )
    found = replace(covid, indexes=[*covid.indexes, *pooled.indexes]).evidence(
        [Query(each) for each in claims]
    )
    items = [item_of(claim, hits) for claim, hits in zip(claims, found, strict=True) if hits]
    panel = open_panel(lab.workspace)
    verdicts = lab.judged(panel, live_rules(lab.workspace, panel), items)
    accused = [
        item for item, verdict in zip(items, verdicts, strict=True) if verdict.status == "contradicted"
    ]
    print(
        f"Had a relevant passage: {share(len(items), len(claims))}\n"
        f"Contradicted: {share(len(accused), len(claims))}"
    )
    for item in accused:
        print(item.message, *(f"\n    {passage.text}" for passage in item.passages))


if __name__ == "__main__":
    main()
