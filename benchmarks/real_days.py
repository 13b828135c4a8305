"""Real days of news, each outlet in turn against the others: `python -m benchmarks.real_days DATA`.

It prints every accusation, to be read. Tune on July (`--first-day 2026-07-13`), and report on August.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from datetime import date

from benchmarks.arguments import open_lab
from benchmarks.news_days import read_news_days
from benchmarks.outlets import claims_on, days_from, together, trusted_on
from benchmarks.verdict_lines import judged, shown
from teller.decision.base_rates import RiskScale, published_risk
from teller.decision.rules import starter_rules
from teller.evaluation.files import sample
from teller.evaluation.lab import Lab
from teller.evaluation.scores import share
from teller.evidence.retrieval import item_of
from teller.evidence.sameness import covered
from teller.items import Item

# Another outlet that states a claim nearly always has this share of its words.
_MAY_STATE_IT = 0.5


def real_items(lab: Lab, first_day: date, days: int) -> Iterator[Item]:
    listed = read_news_days(lab.data)
    for day, claims in claims_on(lab, listed, days_from(first_day, days)):
        trusted = trusted_on(lab, listed, day)
        for outlet in trusted:
            queries = [each.query for each in claims if each.listed.outlet == outlet]
            others = together([each for name, each in trusted.items() if name != outlet])
            for query, hits in zip(queries, others.evidence(queries), strict=True):
                yield item_of(query.text, hits, query.context)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-day", type=date.fromisoformat, default=date(2026, 8, 2))
    parser.add_argument("--days", type=int, default=8)
    parser.add_argument(
        "--shared", type=int, default=0, help="also print this many claims that another outlet may state"
    )
    lab, arguments = open_lab(parser)
    results = judged(lab, list(real_items(lab, arguments.first_day, arguments.days)))
    accused = [each for each in results if each[1].status in ("contradicted", "disputed")]
    shared = [
        (item, verdict)
        for item, verdict in results
        if any(covered(item.message, each) >= _MAY_STATE_IT for each in item.passages)
    ]
    print(*(shown(*each) for each in [*accused, *sample(shared, arguments.shared)]), sep="\n")
    risks = [
        published_risk(verdict, item.setting, starter_rules().thresholds, RiskScale())
        for item, verdict in results
        if verdict.status == "unverified"
    ]
    print(f"{len(results)} claims:", dict(Counter(verdict.status for _, verdict in results)))
    print(f"Had a passage: {share(sum(bool(item.passages) for item, _ in results), len(results))}")
    print(f"Had one with half of their words: {share(len(shared), len(results))}")
    print(f"Accused: {share(len(accused), len(results))}")
    print(f"Unverified, with a risk of 0.5 or more: {share(sum(each >= 0.5 for each in risks), len(risks))}")


if __name__ == "__main__":
    main()
