"""Making a workspace."""

from datetime import datetime
from pathlib import Path

from teller.config_template import config_template
from teller.errors import InputError
from teller.files import write_text
from teller.workspace import CONFIG_FILE, Workspace


def create_workspace(home: Path, as_of: datetime | None = None) -> Workspace:
    """Adds only what is missing, so it is safe on a workspace in use."""
    try:
        if not (home / CONFIG_FILE).exists():
            write_text(home / CONFIG_FILE, config_template())
    except OSError as error:
        raise InputError(f"Cannot make a workspace at {home} ({error.strerror}): choose another.") from error
    return Workspace.open(home, as_of)
