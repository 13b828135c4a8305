"""A clock set back behind a desk's own record. The work is then done on a copy, which is thrown away."""

import logging
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from teller.delivery.settings import DeliverySettings
from teller.warehouse.connection import copy_warehouse, lingering, transaction
from teller.warehouse.replays import evidence_changed_since, last_checked, rewind
from teller.workspace import Workspace

log = logging.getLogger(__name__)


def later_check(workspace: Workspace, *, news_only: bool) -> datetime | None:
    """When the desk last checked a claim from its feeds, if that is after `as_of`.

    Without `news_only`, any claim counts, and so does a change to the evidence.
    """
    if not workspace.as_of:
        return None
    with transaction(workspace) as db:
        last = last_checked(db, news_only=news_only)
        if last and last > db.now:
            return last
        return None if news_only else evidence_changed_since(db, db.now)


def not_backdated(workspace: Workspace) -> Workspace:
    """The workspace, with a clock that is not behind its latest verdict on the news."""
    last = later_check(workspace, news_only=True)
    return replace(workspace, as_of=last) if last else workspace


@contextmanager
def replaying(workspace: Workspace) -> Iterator[Workspace]:
    """The workspace itself. If it has moved on since `as_of`, then a copy of it as it stood."""
    if not (last := later_check(workspace, news_only=False)):
        yield workspace
        return
    log.warning(
        "This desk's record goes on to %s, so this is a replay of it as it stood. Nothing is stored.",
        f"{last:%Y-%m-%d %H:%M} UTC",
    )
    with tempfile.TemporaryDirectory(dir=workspace.home, prefix=".replay") as scratch, lingering():
        beats = {
            name: each.model_copy(update={"recipients": []}) for name, each in workspace.config.beats.items()
        }
        config = workspace.config.model_copy(update={"delivery": DeliverySettings(), "beats": beats})
        then = replace(workspace, home=Path(scratch), config=config)
        copy_warehouse(workspace, then.warehouse)
        for file in (workspace.home / "questions.toml", workspace.advisor):
            if file.exists():
                shutil.copyfile(file, then.home / file.relative_to(workspace.home))
        # With these, only the passages that have since been withdrawn are embedded again.
        with FileLock(workspace.state / "indexes.lock"):
            if (workspace.state / "indexes").exists():
                shutil.copytree(workspace.state / "indexes", then.state / "indexes")
        with transaction(then) as db:
            if rewind(db):
                evidence = config.evidence.model_copy(update={"look_ups": []})
                then = replace(then, config=config.model_copy(update={"evidence": evidence}))
        yield then


def replayed_report(workspace: Workspace, write: Callable[[Workspace], Path]) -> Path:
    """Has `write` make a report at the desk as it stood. It is kept apart from the desk's own reports."""
    with replaying(workspace) as then:
        written = write(then)
        folder = workspace.reports / "replays" / f"{workspace.now():%Y%m%dT%H%M%SZ}"
        shutil.copytree(then.reports, folder, dirs_exist_ok=True)
        return folder / written.relative_to(then.reports)
