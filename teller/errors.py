"""Failures that Teller can name. Each message is one line that gives the cause and what to do."""

import traceback
from pathlib import Path

_PACKAGE = str(Path(__file__).parent)


class TellerError(Exception):
    """Something outside the user's input went wrong."""

    exit_status = 1


class InputError(TellerError):
    """A file, setting or argument that the user gave cannot be used."""

    exit_status = 2


class ModelError(TellerError):
    """A model could not be fetched, loaded or reached."""


class DeviceError(ModelError):
    """A GPU failed, or memory ran out. The process may be unable to use the device again."""


class WarehouseError(TellerError):
    """The warehouse is missing, damaged or cannot be written, so not even this failure can be recorded."""


def cause_of(error: Exception) -> str:
    """One line to store and show. An error that Teller did not foresee says where it was raised."""
    message = " ".join(str(error).encode(errors="replace").decode().split())[:800]
    if message and isinstance(error, TellerError | OSError):
        return message
    own = [each for each in traceback.extract_tb(error.__traceback__) if each.filename.startswith(_PACKAGE)]
    where = f" in {Path(own[-1].filename).name}, line {own[-1].lineno}" if own else ""
    return f"Teller failed{where} ({type(error).__name__}{': ' * bool(message)}{message})."
