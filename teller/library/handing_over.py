"""Work that the resident process does where there is one, and that is otherwise done here."""

import logging
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

from teller.remote.client import ask
from teller.remote.replies import result_of
from teller.workspace import Workspace

log = logging.getLogger(__name__)

Body = dict[str, Any]


def workspace_for(home: Path, body: Body) -> Workspace:
    """As of the time that the request gives, if it gives one."""
    return Workspace.open(home, body["as_of"] and datetime.fromisoformat(body["as_of"]))


def by_the_resident_or_here(home: Path, route: str, work: Callable[[Path, Body], Any], body: Body) -> Any:
    """`work` is what the resident runs for `route`. Its warnings are logged here in either case."""
    if (reply := ask(home, route, body)) is None:
        return work(home, body)
    for warning in reply["warnings"]:
        log.warning("%s", warning)
    return result_of(reply)
