"""What comes before and after any command that stores things."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from teller.errors import TellerError
from teller.pipeline.replays import not_backdated
from teller.pipeline.reporting.marts import publish_snapshot
from teller.warehouse.connection import lingering
from teller.warehouse.rulings import commit_rulings
from teller.workspace import Workspace

log = logging.getLogger(__name__)


@contextmanager
def storing(workspace: Workspace, *, replays: bool = False) -> Iterator[Workspace]:
    """Analysts see what was stored when it ends, even in failure.

    Only a command that `replays` gets a clock that is behind the desk's latest verdict.
    """
    with lingering():
        present = not_backdated(workspace)
        if present is not workspace and not replays:
            dated = f"{present.now():%Y-%m-%d %H:%M} UTC"
            log.warning("--as-of is before this desk's latest verdict, so this is dated %s.", dated)
        commit_rulings(present)
        try:
            yield workspace if replays else present
        except TellerError:
            with suppress(TellerError, OSError):
                publish_snapshot(present)
            raise
        publish_snapshot(present)
