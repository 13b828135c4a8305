"""The options that come before the command, and the workspace that they name."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import typer

from teller.workspace import Workspace


@dataclass(frozen=True)
class GlobalOptions:
    home: Path | None
    as_of: datetime | None


def open_workspace(context: typer.Context) -> Workspace:
    options: GlobalOptions = context.obj
    return Workspace.open(options.home, options.as_of)


def names_a_folder(typed: str) -> bool:
    """One that exists, or that the user marked as one with a last slash."""
    return str(typed).endswith(("/", "/.")) or Path(typed).is_dir()


@contextmanager
def writing(context: typer.Context, *, replays: bool = False) -> Iterator[Workspace]:
    """The workspace, for a command that stores things. See `storing`."""
    from teller.pipeline.operations.storing import storing

    with storing(open_workspace(context), replays=replays) as workspace:
        yield workspace
