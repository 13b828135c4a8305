"""The sample desk with small models, for the harnesses that test the machinery and not the verdicts."""

from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import duckdb

from teller import sample
from teller.pipeline.evidence.sources import add_evidence
from teller.pipeline.news.feeds import add_feeds
from teller.pipeline.operations.setup import create_workspace
from teller.pipeline.reporting.marts import publish_snapshot
from teller.warehouse.connection import snapshot
from teller.workspace import CONFIG_FILE, Workspace

NOW = datetime(2025, 7, 15, 12, tzinfo=UTC)
SETTINGS = """\
ingest.page_seconds = 0
explain.claims = 1

[models]
reader.name = "google/flan-t5-small"
triage.name = "google/flan-t5-small"
stance.name = "cross-encoder/nli-deberta-v3-xsmall"
writer = { kind = "seq2seq", name = "google/flan-t5-small" }
"""
# What two runs on the same input must agree on, whatever befell either of them.
_OUTCOME = {
    "articles": "select url, title, text from articles",
    "sightings": "select claim_id, url from sightings",
    "verdicts": "select claim_id, version, status, round(risk, 3) from verdict_history",
    "atoms": "select claim_id, question, slot, state from atoms",
    "citations": "select claim_id, quote, stance from citations",
    "explanations": "select claim_id, kind from explanations",
    "drafts": "select claim_id, kind, round from explanation_drafts",
    "rulings": "select claim_id, ruling, editor, reason from rulings",
    "backlog": "select claim_id from backlog",
}


def empty_desk(home: Path, now: datetime | None = NOW) -> Workspace:
    home.mkdir(parents=True, exist_ok=True)
    (home / CONFIG_FILE).write_text(SETTINGS, encoding="utf-8")
    return create_workspace(home, now)


def sample_desk(home: Path, inputs: Path, now: datetime | None = NOW, only: str = "") -> Workspace:
    """Its feeds, or only one outlet's, are added and its evidence indexed. Nothing is polled or scored."""
    workspace = empty_desk(home, now)
    for source, path in sample.write_documents(inputs / "trusted", workspace.now()).items():
        add_evidence(workspace, path, source)
    for path in sample.write_feeds(inputs / "feeds", workspace.now()):
        if only in ("", path.stem):
            add_feeds(workspace, str(path))
    publish_snapshot(workspace)
    return workspace


def outcome(workspace: Workspace) -> dict[str, list[tuple[object, ...]]]:
    with snapshot(workspace) as db:
        return {
            name: db.connection.execute(f"{query} order by all").fetchall()
            for name, query in _OUTCOME.items()
        }


def differences(one: Workspace, other: Workspace) -> list[str]:
    these, those = outcome(one), outcome(other)
    return [name for name in _OUTCOME if these[name] != those[name]]


def every_row(warehouse: Path) -> dict[str, list[tuple[object, ...]]]:
    """By raw table."""
    with closing(duckdb.connect(warehouse, read_only=True)) as db:
        tables = db.execute("select table_name from duckdb_tables() where schema_name = 'raw'").fetchall()
        return {
            each: db.execute(f"select r::varchar from raw.{each} as r order by 1").fetchall()
            for (each,) in tables
        }
