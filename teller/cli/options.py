"""The options that come before the command, and the workspace that they name."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import typer

from teller.errors import TellerError
from teller.workspace import Workspace


@dataclass(frozen=True)
class GlobalOptions:
    home: Path | None
    as_of: datetime | None


def open_workspace(context: typer.Context) -> Workspace:
    options: GlobalOptions = context.obj
    return Workspace.open(options.home, options.as_of)


@contextmanager
def writing(context: typer.Context) -> Iterator[Workspace]:
    """The workspace, for a command that stores things. Analysts see them when it ends, even in failure."""
    from teller.pipeline.reporting.marts import publish_snapshot
    from teller.warehouse.rulings import commit_rulings

    workspace = open_workspace(context)
    commit_rulings(workspace)
    try:
        yield workspace
    except TellerError:
        with suppress(TellerError, OSError):
            publish_snapshot(workspace)
        raise
    publish_snapshot(workspace)
