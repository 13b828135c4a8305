"""Making a workspace, and knowing that it is still new."""

from datetime import datetime, timedelta
from pathlib import Path

from teller.config_template import config_template
from teller.errors import InputError
from teller.files import write_text
from teller.warehouse.connection import transaction
from teller.warehouse.feeds import has_had_news
from teller.workspace import CONFIG_FILE, Workspace

_FIRST_RUN = timedelta(hours=2)


def create_workspace(home: Path, as_of: datetime | None = None) -> Workspace:
    """Adds only what is missing, so it is safe on a workspace in use."""
    try:
        if not (home / CONFIG_FILE).exists():
            write_text(home / CONFIG_FILE, config_template())
    except OSError as error:
        raise InputError(f"Cannot make a workspace at {home} ({error.strerror}): choose another.") from error
    return Workspace.open(home, as_of)


def awaits_first_news(workspace: Workspace) -> bool:
    """True until a claim is checked, but not for long after the first feed: by then it is an outage."""
    with transaction(workspace) as db:
        return not has_had_news(db, workspace.now() - _FIRST_RUN)
