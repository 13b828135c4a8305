"""Continuous, explainable news verification for newsrooms. Programs begin with `teller.open`."""

from datetime import datetime
from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING, Any

from teller import old_imports
from teller.errors import InputError, TellerError

if TYPE_CHECKING:
    from teller.drafts.records import GivenFile
    from teller.library.newsroom import Newsroom

__all__ = ["GivenFile", "InputError", "Newsroom", "TellerError", "open"]

old_imports.install()

# Every command and every Airflow process imports this package, so these are imported when first used.
_LATER = {"GivenFile": "teller.drafts.records", "Newsroom": "teller.library.newsroom"}


def open(home: str | PathLike[str] | None = None, as_of: datetime | str | None = None) -> "Newsroom":
    """The workspace at `home`, or else at `TELLER_HOME`, or else at ~/teller-desk.

    `as_of` sets its clock, as `teller --as-of` does. A time with no zone is in UTC.
    """
    from teller.library.newsroom import Newsroom

    return Newsroom(home, as_of)


if not TYPE_CHECKING:  # a type checker would take any misspelt name for one of these

    def __getattr__(name: str) -> Any:
        if name not in _LATER:
            raise AttributeError(f"module 'teller' has no attribute {name!r}")
        return getattr(import_module(_LATER[name]), name)
