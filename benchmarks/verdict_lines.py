"""Judging a benchmark's items by the live rules, and printing a verdict to be read and labelled."""

from collections.abc import Sequence
from datetime import datetime

from teller.decision.verdicts import Verdict
from teller.evaluation.lab import Lab
from teller.items import Item
from teller.pipeline.scoring.rules import live_rules, open_panel


def judged(lab: Lab, items: Sequence[Item]) -> list[tuple[Item, Verdict]]:
    panel = open_panel(lab.workspace)
    return list(zip(items, lab.judged(panel, live_rules(lab.workspace, panel), items), strict=True))


def shown(item: Item, verdict: Verdict) -> str:
    lines = [f"{verdict.status}: {item.message} {_when(item.context.date)}"]
    if conflict := verdict.conflict:
        lines.append(f"{conflict.kind}: {conflict.claimed} | {conflict.stated}")
    lines += [
        f"{verdict.stances[each.passage_id]}: {each.as_read(item.message)} {_when(each.published_at)}"
        for each in item.passages
    ]
    return "\n    ".join(" ".join(line.split()) for line in lines)


def _when(date: datetime | None) -> str:
    return f"[{date:%d %b %H:%M}]" if date else ""
