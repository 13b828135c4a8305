"""Two days at the sample desk: yesterday's news, and then today's with a correction."""

import dataclasses
import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path

import tomlkit

from teller import sample
from teller.documents.decoding import decode
from teller.errors import InputError
from teller.files import write_text
from teller.pipeline.cycle import check_news, run_cycle
from teller.pipeline.evidence.sources import add_evidence
from teller.pipeline.models import embedder
from teller.pipeline.news.feeds import add_feeds
from teller.pipeline.operations.setup import create_workspace
from teller.pipeline.reporting.marts import build_marts, publish_snapshot
from teller.quality.expectations import expectations
from teller.warehouse.claims import count_claims
from teller.warehouse.connection import lingering, transaction
from teller.warehouse.evidence import origins
from teller.warehouse.feeds import current_feeds
from teller.workspace import CONFIG_FILE, Workspace

log = logging.getLogger(__name__)


def run_demo(home: Path, as_of: datetime | None = None) -> Path:
    """Returns the report's path. Run again on the same day, it finds nothing new to score."""
    workspace = _sample_workspace(home, as_of)
    now = _began_at(workspace, home / "sample" / "began")
    # dbt uses one core, and so do the imports that the first day would wait for.
    with ThreadPoolExecutor(1) as other_core:
        built = other_core.submit(build_marts, workspace)
        embedder(workspace).embed(["Quillhaven"])
        expectations()
        built.result()
    with lingering():
        return _two_days(workspace, now)


def _two_days(workspace: Workspace, now: datetime) -> Path:
    folder = workspace.home / "sample"
    if not (done := workspace.state / "sample-yesterday.done").exists():
        log.info("Yesterday in Quillhaven, an invented town")
        yesterday = dataclasses.replace(workspace, as_of=now - timedelta(days=1))
        for source, path in sample.write_documents(folder / "trusted", now).items():
            add_evidence(yesterday, path, source)
        for path in sample.write_feeds(folder / "feeds", now, yesterday=True):
            add_feeds(yesterday, str(path))
        if failures := check_news(yesterday):
            raise failures[0]
        done.touch()
    log.info("Today in Quillhaven")
    sample.write_feeds(folder / "feeds", now)
    try:
        return run_cycle(workspace)
    finally:
        publish_snapshot(workspace)


def _sample_workspace(home: Path, as_of: datetime | None) -> Workspace:
    workspace = create_workspace(home, as_of)
    if (home / "sample" / "began").exists():
        return workspace
    with transaction(workspace) as db:
        if current_feeds(db) or origins(db) or count_claims(db):
            raise InputError(
                f"{home} is a desk in use, and the demo's news is invented: name another --home."
            )
    settings = tomlkit.parse(decode((home / CONFIG_FILE).read_bytes()))
    settings.setdefault("desk", {})["name"] = "Sample desk: the town, its outlets and its news are invented"
    # The articles' addresses lead nowhere.
    settings.setdefault("ingest", {})["page_seconds"] = 0
    settings.setdefault("beats", sample.beats())
    write_text(home / CONFIG_FILE, settings.as_string())
    return Workspace.open(home, as_of)


def _began_at(workspace: Workspace, note: Path) -> datetime:
    """The time that the sample is dated from. On a later day it starts afresh, and the old state is kept."""
    if note.exists():
        began = datetime.fromisoformat(note.read_text(encoding="utf-8"))
        if dataclasses.replace(workspace, as_of=began).today() == workspace.today():
            return began
        if workspace.state.exists():
            kept = workspace.state.rename(note.with_name(f"state-{began:%Y%m%dT%H%M%S}"))
            for made in (workspace.snapshot, workspace.mark, workspace.reports, workspace.home / "backups"):
                if made.exists():
                    made.rename(kept / made.name)
            log.info("Starting the sample afresh for today. The earlier one is kept in %s", kept)
    now = workspace.now().replace(microsecond=0)
    write_text(note, now.isoformat())
    return now
