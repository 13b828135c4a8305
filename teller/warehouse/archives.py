"""Packing and unpacking a backup. Indexes, the snapshot and Airflow's files are left out."""

import gzip
import json
import shutil
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from isal import igzip

from teller.errors import InputError
from teller.files import replacing
from teller.workspace import CONFIG_FILE, Workspace

_MANIFEST = "teller-backup.json"
_FORMAT = 1
_WAREHOUSE = "state/warehouse.duckdb"
_KEPT = (CONFIG_FILE, "questions.toml", "reports", "uploads", "state/advisor.safetensors")


@contextmanager
def packing(workspace: Workspace, path: Path) -> Iterator[Path]:
    """Yields where to put a copy of the warehouse. The inbox is copied first, so nothing falls between."""
    with (
        tempfile.TemporaryDirectory(dir=workspace.home, prefix=".backup") as scratch,
        replacing(path) as draft,
    ):
        stage = Path(scratch)
        (stage / "state").mkdir()
        for file in [
            *workspace.state.glob("inbox/*.parquet"),
            *workspace.state.glob("inbox/requests/*.json"),
        ]:
            (copy := stage / file.relative_to(workspace.home)).parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                shutil.copyfile(file, copy)
        yield stage / _WAREHOUSE
        manifest = {"format": _FORMAT, "teller": version("teller"), "made_at": workspace.now().isoformat()}
        (stage / _MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
        with (
            igzip.open(draft, "wb", compresslevel=1) as packed,
            tarfile.TarFile(mode="w", fileobj=packed, dereference=True, copybufsize=2**20) as archive,
        ):
            archive.add(stage / _MANIFEST, _MANIFEST)
            archive.add(stage / "state", "state")
            for name in _KEPT:
                if (workspace.home / name).exists():
                    archive.add(workspace.home / name, name)


def unpack(path: Path, folder: Path) -> Path:
    """Returns the path of its warehouse."""
    try:
        with gzip.open(path) as packed, tarfile.open(fileobj=packed, mode="r|") as archive:
            archive.extractall(folder, _members(archive), filter="data")
            # The checksum is at the very end.
            while packed.read(2**20):
                pass
        if not (folder / _MANIFEST).is_file():
            raise ValueError("it is empty")
        written = json.loads((folder / _MANIFEST).read_bytes())["format"]
    except (
        tarfile.TarError,
        gzip.BadGzipFile,
        zlib.error,
        EOFError,
        ValueError,
        KeyError,
        TypeError,
    ) as error:
        raise InputError(f"{path} is damaged, or is not a backup ({error}): use another copy.") from error
    except OSError as error:
        if not path.exists():
            raise InputError(f"There is no backup at {path}: check the path.") from error
        raise InputError(f"Cannot unpack {path}: {error.strerror}.") from error
    if written != _FORMAT:
        raise InputError(f"{path} was made by a newer Teller: upgrade Teller to restore it.")
    for name in (CONFIG_FILE, _WAREHOUSE):
        if not (folder / name).is_file():
            raise InputError(f"{path} is not a backup of a workspace, since it has no {name}.")
    (folder / _MANIFEST).unlink()
    return folder / _WAREHOUSE


def kept_backups(workspace: Workspace, kind: str = "*") -> list[Path]:
    """Those in the backups' folder, the newest first, by how their names begin.

    That is "daily", "schema" for one made before an upgrade, or "teller" for one made by hand.
    """
    kinds = ("daily", "schema", "teller") if kind == "*" else (kind,)
    found = [file for each in kinds for file in workspace.backups.glob(f"{each}-[0-9]*.tar.gz")]
    return sorted(found, key=lambda file: (file.stat().st_mtime_ns, file.name), reverse=True)


def remove_old_backups(workspace: Workspace, kind: str, made: Path) -> None:
    """The one just `made` stays, whatever the clock said when the others were made."""
    others = [file for file in kept_backups(workspace, kind) if file != made]
    for file in others[max(workspace.config.backups.keep - 1, 0) :]:
        file.unlink(missing_ok=True)


def _members(archive: tarfile.TarFile) -> Iterator[tarfile.TarInfo]:
    """Stops at the first sign that `packing` did not write the archive, so a foreign one is not unpacked."""
    for number, member in enumerate(archive):
        if (number == 0) != (member.name == _MANIFEST) or not (member.isfile() or member.isdir()):
            raise ValueError(f"`teller backup` would not have put {member.name!r} there")
        yield member
