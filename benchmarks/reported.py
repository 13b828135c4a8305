"""Whether a headline that only reports a rumour gives it a status: `python -m benchmarks.reported DATA`.

Emergent (Ferreira and Vlachos 2016) has headlines that journalists labelled as for a rumour, against it, or
observing it. Each rumour is checked against one headline. Every other rumour, in order of id, is for tuning.
"""

import argparse
import csv
from collections import Counter

from benchmarks.arguments import open_lab
from benchmarks.verdict_lines import judged, shown
from teller.evaluation.files import sample
from teller.evidence.retrieval import Hit, item_of
from teller.items import Passage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--each", type=int, default=100, help="how many headlines of each stance")
    parser.add_argument("--show", action="store_true", help="print the observing ones that gave a status")
    lab, arguments = open_lab(parser)
    with next((lab.data / "emergent").glob("*.csv")).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    rumours = set(sorted({row["claimId"] for row in rows})[arguments.split == "test" :: 2])
    for stance in ("for", "against", "observing"):
        chosen = [row for row in rows if row["claimId"] in rumours and row["articleHeadlineStance"] == stance]
        results = judged(
            lab,
            [
                item_of(row["claimHeadline"], [Hit(Passage("p", "d", "", row["articleHeadline"]), 1.0, 1.0)])
                for row in sample(chosen, arguments.each)
            ],
        )
        for item, verdict in results if arguments.show and stance == "observing" else ():
            if verdict.status != "unverified":
                print(shown(item, verdict))
        print(stance, dict(Counter(verdict.status for _, verdict in results)))


if __name__ == "__main__":
    main()
