"""Fourteen scripted days at a desk, checked against what was put in: `python -m benchmarks.fortnight`.

Each day brings true, false and uncheckable claims, a correction, late evidence and rulings. The rules are
retrained twice. Everything is real but the model that answers the questions.
"""

import json
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime
from itertools import product
from pathlib import Path
from typing import get_args

from benchmarks.scripted_model import QUESTIONS, ScriptedModel, sentence
from benchmarks.small_desk import SETTINGS
from teller.items import Setting
from teller.pipeline.cycle import run_cycle
from teller.pipeline.evidence.sources import add_evidence
from teller.pipeline.learning.labels import add_ruling, undo_ruling
from teller.pipeline.learning.retraining import retrain
from teller.pipeline.news.feeds import add_feeds
from teller.pipeline.operations.setup import create_workspace
from teller.pipeline.reporting.marts import publish_snapshot
from teller.pipeline.reporting.reports import rebuild_report
from teller.pipeline.scoring.rules import named_or_live
from teller.warehouse.connection import snapshot
from teller.workspace import CONFIG_FILE, Workspace

_MONDAY = datetime(2025, 7, 7, 12, tzinfo=UTC)
_RETRAINED_ON = (8, 12)
_TOWNS = [
    start + end
    for end, start in product(
        [
            "ford",
            "wick",
            "stead",
            "mouth",
            "bury",
            "ham",
            "leigh",
            "thorpe",
            "minster",
            "haven",
            "combe",
            "by",
        ],
        ["Quill", "Varn", "Oskel", "Drum", "Yarrel", "Plim", "Tarsk", "Elber", "Nuth", "Gorse", "Zell"],
    )
]
_THINGS = ["road repairs", "school meals", "street lighting", "flood defences", "public libraries"]
# What each of a day's articles is. Evidence for the late one comes two days on; the edit comes the next day.
_KINDS = ("true", "true", "true", "false", "false", "false", "edited", "late", "never")


@dataclass
class Story:
    number: int
    day: int
    kind: str
    is_edited: bool = False
    has_evidence: bool = False
    ruling: str | None = None

    @property
    def fact(self) -> str:
        return self._saying(0)

    @property
    def first_claim(self) -> str:
        return self._saying(0 if self.kind == "true" else 31)

    @property
    def claim(self) -> str:
        return self.fact if self.is_edited else self.first_claim

    @property
    def status(self) -> str:
        return ("contradicted", "supported")[self.claim == self.fact] if self.has_evidence else "unverified"

    @property
    def item(self) -> str:
        published = format_datetime(_MONDAY + timedelta(days=self.day, hours=-2))
        return (
            f"<item><title>{_TOWNS[self.number]} budget</title><description>{self.claim}</description>"
            f"<link>https://gazette.example/{self.number}</link><pubDate>{published}</pubDate></item>"
        )

    def _saying(self, more: int) -> str:
        return sentence(_TOWNS[self.number], 10 + 2 * self.number + more, _THINGS[self.number % len(_THINGS)])


@dataclass
class Desk:
    """A workspace, and the account of it that the marts must match."""

    workspace: Workspace
    stories: list[Story] = field(default_factory=list)
    changes: list[tuple[object, ...]] = field(default_factory=list)
    first_verdicts: Counter[tuple[date, str]] = field(default_factory=Counter)
    drift: list[tuple[object, ...]] = field(default_factory=list)

    def rows(self, query: str) -> list[tuple[object, ...]]:
        with snapshot(self.workspace) as db:
            return db.connection.execute(query).fetchall()

    def publish_news(self, day: int) -> None:
        today = self.workspace.today()
        for story in self.stories:
            if (story.kind, story.day) == ("edited", day - 1):
                story.is_edited = True
                self.changes.append((today, story.claim, "article", "contradicted", "supported"))
                self.first_verdicts[today, "supported"] += 1
            if (story.kind, story.day) == ("late", day - 2):
                story.has_evidence = True
                self.changes.append((today, story.claim, "evidence", "unverified", "contradicted"))
        for kind in _KINDS:
            self.stories.append(
                Story(len(self.stories), day, kind, has_evidence=kind not in ("late", "never"))
            )
            self.first_verdicts[today, self.stories[-1].status] += 1
        feed, table = (self.workspace.home.parent / name for name in ("gazette.xml", "accounts.jsonl"))
        items = "".join(story.item for story in self.stories if story.day >= day - 2)
        feed.write_text(f"<rss><channel><title>Gazette</title><language>en</language>{items}</channel></rss>")
        facts = (f"The auditor confirmed that {each.fact}" for each in self.stories if each.has_evidence)
        table.write_text("".join(json.dumps({"text": fact}) + "\n" for fact in facts))
        add_evidence(self.workspace, table)
        if day == 0:
            add_feeds(self.workspace, str(feed))

    def rule_on_yesterday(self, day: int) -> None:
        """The first ruling of each day is a slip, which is undone and made again."""
        ids = {claim: str(claim_id) for claim, claim_id in self.rows("select claim, claim_id from verdicts")}
        due = [each for each in self.stories if each.day == day - 1 and each.kind in ("true", "false")]
        for story in due:
            for ruling in ("misleading", None, story.kind) if story is due[0] else (story.kind,):
                if ruling:
                    add_ruling(self.workspace, ids[story.claim], ruling, "The editor", "Checked.")
                else:
                    undo_ruling(self.workspace, ids[story.claim])
                self.changes.append((self.workspace.today(), story.claim, "editor", story.ruling, ruling))
                story.ruling = ruling

    def retrain(self, forbid: list[str]) -> None:
        training = self.workspace.config.training.model_copy(update={"min_labels": 20, "forbid": forbid})
        config = self.workspace.config.model_copy(update={"training": training})
        before = self._live_rules()
        print(retrain(replace(self.workspace, config=config)), flush=True)
        after, today = self._live_rules(), self.workspace.today()
        self.drift += [(today, *rule, "added") for rule in after - before]
        self.drift += [(today, *rule, "removed") for rule in before - after]

    def mismatches(self) -> Iterator[str]:
        rulings = sum(story.ruling is not None for story in self.stories)
        expected: dict[str, Sequence[tuple[object, ...]]] = {
            "select claim, status, ruling from verdicts where not is_withdrawn": [
                (story.claim, story.status, story.ruling) for story in self.stories
            ],
            "select claim from verdicts where is_withdrawn": [
                (story.first_claim,) for story in self.stories if story.is_edited
            ],
            "select day, claim, cause, was, became from verdict_changes": self.changes,
            "select day, status, claims from daily_verdicts": [
                (*k, n) for k, n in self.first_verdicts.items()
            ],
            "select day, setting, rule_id, "
            "change from rule_drift where change in ('added', 'removed')": self.drift,
            "select coalesce(sum(rulings), 0), coalesce(sum(wrong), 0) from ruling_accuracy": [(rulings, 0)],
        }
        for query, wanted in expected.items():
            found, put_in = Counter(self.rows(query)), Counter(wanted)
            if found != put_in:
                yield f"{query}: lacks {list(put_in - found)}, and has {list(found - put_in)}"

    def _live_rules(self) -> set[tuple[str, str]]:
        live = named_or_live(self.workspace, None)
        return {(each, rule.rule_id) for each in get_args(Setting) for rule in live.dnf(each).rules}


def scripted_desk(folder: Path, model: ScriptedModel) -> Desk:
    (home := folder / "desk").mkdir(parents=True, exist_ok=True)
    settings = SETTINGS.replace("explain.claims = 1", "explain.claims = 0\nscoring.audit_share = 1")
    (home / CONFIG_FILE).write_text(settings + model.settings, encoding="utf-8")
    (home / "questions.toml").write_text(QUESTIONS, encoding="utf-8")
    publish_snapshot(workspace := create_workspace(home, _MONDAY))
    return Desk(workspace)


def replay(desk: Desk, model: ScriptedModel) -> Iterator[str]:
    """Yields each way in which the desk's output differs from what was put in."""
    reports = {}
    for day in range(14):
        desk.workspace = replace(desk.workspace, as_of=_MONDAY + timedelta(days=day))
        model.loudness = -0.3 if day < 7 else 0.3
        desk.publish_news(day)
        desk.rule_on_yesterday(day)
        if day in _RETRAINED_ON:
            desk.retrain(forbid=["odd"] if day == _RETRAINED_ON[-1] else [])
        report = run_cycle(desk.workspace).read_text(encoding="utf-8")
        publish_snapshot(desk.workspace)
        reports[desk.workspace.today()] = report
        due = ["Everything ran.", *(e.claim for e in desk.stories if e.day >= day - 1 and e.has_evidence)]
        due += [str(change[1]) for change in desk.changes if change[0] == desk.workspace.today()]
        yield from (f"Day {day}: the report lacks {words!r}" for words in due if words not in report)
        yield from (f"Day {day}: {each}" for each in desk.mismatches())
    if len({each[0] for each in desk.drift}) != len(_RETRAINED_ON):
        yield "A retraining changed no rule."
    # Relevance does move, since a growing corpus gives each claim more near misses.
    moved = desk.rows("select question from atom_drift where has_moved and question != 'passage_relevant'")
    if moved != [("loud",)]:
        yield f"Only `loud` was made to drift, and the report has {moved}."
    for date_, report in reports.items():
        rebuilt = rebuild_report(desk.workspace, date_).read_text(encoding="utf-8")
        if _claims_part(rebuilt) != _claims_part(report):
            yield f"The report of {date_} is not rebuilt as it stood."


def _claims_part(report: str) -> str:
    """What follows the opening lines, which say how long ago the feeds and sources were read."""
    return report[report.index("<h2") :]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, ScriptedModel() as model:
        desk, mismatches = scripted_desk(Path(scratch), model), 0
        for mismatch in replay(desk, model):
            mismatches += 1
            print(mismatch, flush=True)
    causes = dict(Counter(change[2] for change in desk.changes))
    print(
        f"{len(desk.stories)} articles, changes {causes}, {len(desk.drift)} of rules: {mismatches} mismatches"
    )
    sys.exit(bool(mismatches))


if __name__ == "__main__":
    main()
