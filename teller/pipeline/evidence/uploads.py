"""Trusted files that were sent to the desk. They are kept in the workspace, and so in its backups."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

from teller.drafts.records import GivenFile
from teller.errors import InputError
from teller.files import replacing
from teller.workspace import Workspace

# The hidden name that a file is first written under is longer, and file systems allow 255.
_LONGEST_NAME_BYTES = 200


def keep_upload(workspace: Workspace, file: GivenFile) -> tuple[Path, bool]:
    """Its path, and whether it is new. Its folder is named for its content, so none replaces another."""
    name = re.split(r"[/\\]", file.name)[-1].strip()
    if not (name and name.isprintable()) or name.startswith(".") or len(name.encode()) > _LONGEST_NAME_BYTES:
        raise InputError(
            f"Give the file a name like report.pdf, of at most {_LONGEST_NAME_BYTES} bytes, "
            "which does not begin with a dot."
        )
    if not file.content:
        raise InputError(f"{name} is empty.")
    path = workspace.uploads.resolve() / hashlib.sha256(file.content).hexdigest()[:16] / name
    if path.exists():
        return path, False
    with replacing(path) as draft:
        draft.write_bytes(file.content)
    return path, True


def discard_upload(path: Path) -> None:
    path.unlink(missing_ok=True)
    with suppress(OSError):  # the same content is also kept under another name
        path.parent.rmdir()
