"""Errors planted in real sentences, with the original trusted: `python -m benchmarks.planted DATA`.

The evidence is all that the outlets had published, the original included.
A claim has its day and no article.
"""

import argparse
import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from itertools import islice

from benchmarks.arguments import open_lab
from benchmarks.news_days import read_news_days
from benchmarks.outlets import claims_on, days_from, together, trusted_on
from benchmarks.planting import KINDS, Planted, Planter
from benchmarks.verdict_lines import judged, shown
from teller.decision.verdicts import Verdict
from teller.evaluation.files import sample
from teller.evaluation.lab import Lab
from teller.evaluation.scores import share
from teller.evidence.retrieval import Query, item_of
from teller.items import ClaimContext, Item

_DAYS = 5


def planted_items(lab: Lab, first_day: date, each_kind: int) -> Iterator[tuple[Planted, Item]]:
    listed, days = read_news_days(lab.data), days_from(first_day, _DAYS)
    retriever = together(list(trusted_on(lab, listed, days[-1]).values()))
    latest = {each.link: each for each in listed if each.first_seen.date() <= days[-1]}
    claims = [
        claim
        for _, found in claims_on(lab, listed, days)
        for claim in found
        if latest[claim.listed.link] == claim.listed
    ]
    claims = sample(claims, len(claims))
    planter = Planter([each.statement.claim for each in claims])
    for kind in KINDS:
        errors = ((planter.plant(kind, each.statement.claim), each) for each in claims)
        for error, claim in islice(((error, claim) for error, claim in errors if error), each_kind):
            day = datetime.combine(datetime.fromisoformat(claim.listed.published), time(), UTC)
            context = ClaimContext(date=day)
            (hits,) = retriever.evidence([Query(error.claim, made_at=day, context=context)])
            yield error, item_of(error.claim, hits, context)


def is_caught(error: Planted, verdict: Verdict) -> bool:
    """It is accused, and the conflict holds a word that was planted, or one that the error replaced."""
    if verdict.status not in ("contradicted", "disputed") or not (conflict := verdict.conflict):
        return False
    wrong, right = _words(error.wrong), _words(error.right)
    return bool((wrong - right) & _words(conflict.claimed) or (right - wrong) & _words(conflict.stated))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+|\d+", text.casefold()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-day", type=date.fromisoformat, default=date(2026, 8, 10))
    parser.add_argument("--each", type=int, default=40, help="how many errors of each kind")
    parser.add_argument("--show", action="store_true", help="print those that were missed")
    lab, arguments = open_lab(parser)
    errors, items = zip(*planted_items(lab, arguments.first_day, arguments.each), strict=True)
    results = list(zip(errors, judged(lab, items), strict=True))
    for error, (item, verdict) in results if arguments.show else ():
        if not is_caught(error, verdict):
            print(f"{error.wrong} for {error.right}; {shown(item, verdict)}")
    for kind in (*KINDS, None):
        chosen = [(error, verdict) for error, (_, verdict) in results if kind in (None, error.kind)]
        caught = [verdict for error, verdict in chosen if is_caught(error, verdict)]
        contradicted = [each for each in caught if each.status == "contradicted"]
        named = [v for e, v in chosen if v.conflict and v.conflict.kind == e.kind and is_caught(e, v)]
        print(
            f"{kind or 'all':10} contradicted, with the right conflict: "
            f"{share(len(contradicted), len(chosen))}; disputed with it: {len(caught) - len(contradicted)}; "
            f"of the right kind too: {len(named)}; "
            f"supported: {sum(verdict.status == 'supported' for _, verdict in chosen)}"
        )


if __name__ == "__main__":
    main()
