"""Whether asking less changes any status: `python -m benchmarks.same_statuses DATA`.

Claims are judged as a feed's are, and again with no screen and every question that the rules read.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from datetime import date

from benchmarks.arguments import open_lab
from benchmarks.planted import planted_items
from benchmarks.real_days import real_items
from benchmarks.verdict_lines import shown
from teller.decision.panel import Asker
from teller.decision.screening import judge_for_status, was_screened_out
from teller.evaluation.lab import Lab
from teller.evaluation.scores import share
from teller.items import Item
from teller.pipeline import models
from teller.pipeline.scoring.rules import live_rules, open_panel

_FIRST_DAY, _PLANTED_ON = date(2026, 8, 2), date(2026, 8, 10)


def compare(lab: Lab, title: str, items: Sequence[Item]) -> None:
    panel, items = open_panel(lab.workspace), [each for each in items if each.heard]
    rule_set, screen = live_rules(lab.workspace, panel), models.screen(lab.workspace, panel)
    answerers = {name: lab.remembering(each) for name, each in models.answerers(lab.workspace, panel).items()}
    exact = lab.judged(panel, rule_set, items)
    quick = judge_for_status(rule_set, panel, items, Asker(panel.questions, answerers).ask, screen)
    changed = [
        (item, was, now)
        for item, was, (now, _) in zip(items, exact, quick, strict=True)
        if was.status != now.status
    ]
    for item, was, now in changed:
        print(f"Now {now.status}: {shown(item, was)}")
    print(
        f"{title}: {dict(Counter(each.status for each in exact))}.",
        f"Screened out: {share(sum(was_screened_out(atoms) for _, atoms in quick), len(items))}.",
        f"The same status: {share(len(items) - len(changed), len(items))}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=3)
    parser.add_argument("--planted", type=int, default=20, help="how many errors of each kind")
    lab, arguments = open_lab(parser)
    compare(lab, "Real days", list(real_items(lab, _FIRST_DAY, arguments.days)))
    compare(lab, "Planted errors", [item for _, item in planted_items(lab, _PLANTED_ON, arguments.planted)])


if __name__ == "__main__":
    main()
