"""A workspace: one desk's folder, its settings and its clock."""

import os
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from teller.errors import InputError

if TYPE_CHECKING:
    from teller.config import Config

CONFIG_FILE = "teller.toml"
_OWN = (CONFIG_FILE, "questions.toml", "teller.duckdb", "teller.duckdb.wal", "state")


def find_home(named: Path | None = None, default: str = "teller-desk") -> Path:
    """The folder named, or else `TELLER_HOME`, or else `default` in the user's home folder."""
    return Path(named or os.environ.get("TELLER_HOME") or Path.home() / default).expanduser().resolve()


@dataclass(frozen=True)
class Workspace:
    home: Path
    config: "Config"
    as_of: datetime | None = None

    @classmethod
    def open(cls, home: Path | None = None, as_of: datetime | None = None) -> "Workspace":
        from teller.config import load_config

        home = find_home(home)
        if not (home / CONFIG_FILE).is_file():
            raise InputError(f"There is no workspace at {home}: make one with `teller --home {home} init`.")
        return cls(home, load_config(home / CONFIG_FILE), as_of)

    def now(self) -> datetime:
        return (self.as_of or datetime.now(UTC)).astimezone(UTC)

    def today(self) -> date:
        return self.now().astimezone(self.config.desk.timezone).date()

    @property
    def snapshot(self) -> Path:
        return self.home / "teller.duckdb"

    @property
    def reports(self) -> Path:
        return self.home / "reports"

    @property
    def uploads(self) -> Path:
        """Trusted files that were sent to the desk, and not named by their paths."""
        return self.home / "uploads"

    @property
    def state(self) -> Path:
        """Teller's own files, which people have no need to open."""
        return self.home / "state"

    @property
    def advisor(self) -> Path:
        return self.state / "advisor.safetensors"

    @property
    def warehouse(self) -> Path:
        return self.state / "warehouse.duckdb"

    @property
    def backups(self) -> Path:
        return self.home / Path(self.config.backups.folder).expanduser()

    @property
    def mark(self) -> Path:
        """Says how far the record had got at the last snapshot. It is outside `state`, to outlast that."""
        return self.home / ".teller-mark"

    def has_had_data(self) -> bool:
        """Whether anything is left here that was made from a warehouse."""
        made = (
            self.mark.name,
            self.snapshot.name,
            "reports/*/index.html",
            "backups/*.tar.gz",
            "state/indexes/*",
        )
        return any(any(self.home.glob(pattern)) for pattern in made)

    def refuse_overwriting(self, path: Path) -> None:
        """Raises if `path` is a backup or a report, or part of any workspace's record or settings."""
        path = path.expanduser().resolve()
        homes = [folder for folder in path.parents if (folder / CONFIG_FILE).is_file()]
        own = [*(home / name for home in homes for name in _OWN), self.state, self.snapshot]
        is_report = path.name in ("index.html", "rules.html") and path.is_relative_to(self.reports.resolve())
        is_backup = path.name.endswith(".tar.gz") and path.exists()
        if is_report or is_backup or any(path.is_relative_to(each.resolve()) for each in own):
            raise InputError(
                f"{path} is one of Teller's own files, and only Teller writes to it: name another."
            )
