"""Whether int8 changes any status: `python -m benchmarks.int8_statuses DATA`."""

import argparse
from collections import Counter
from dataclasses import replace

from benchmarks.arguments import open_lab
from teller.evaluation.scores import share
from teller.pipeline.scoring.rules import live_rules, open_panel


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=200)
    lab, arguments = open_lab(parser)
    exact = open_panel(lab.workspace)
    models = {name: each.model_copy(update={"precision": "int8"}) for name, each in exact.models.items()}
    items = [each.item for each in lab.cases("check-covid", "test", arguments.claims)]
    statuses = (
        [each.status for each in lab.judged(panel, live_rules(lab.workspace, exact), items)]
        for panel in (exact, replace(exact, models=models))
    )
    changed = Counter(f"{was} to {now}" for was, now in zip(*statuses, strict=True) if was != now)
    print(f"Statuses as in float32: {share(len(items) - changed.total(), len(items))}", dict(changed))


if __name__ == "__main__":
    main()
