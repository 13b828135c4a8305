"""A workspace as one file, and back. Indexes, the snapshot and Airflow's files are left out and rebuilt."""

import gzip
import json
import shutil
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from teller.errors import InputError
from teller.files import replacing
from teller.pipeline.reporting.marts import publish_snapshot
from teller.warehouse.connection import copy_warehouse, transaction
from teller.workspace import CONFIG_FILE, Workspace

_MANIFEST = "teller-backup.json"
_FORMAT = 1
_KEPT = (CONFIG_FILE, "questions.toml", "reports", "state/advisor.safetensors")


def back_up(workspace: Workspace, path: Path) -> None:
    """Safe while the pipeline runs. The inbox is copied before the warehouse, so nothing falls between."""
    if path.exists():
        raise InputError(f"{path} exists: name a new file.")
    if path.resolve().is_relative_to(workspace.reports):
        raise InputError("The reports are in the backup, so it cannot be among them: name another folder.")
    with (
        tempfile.TemporaryDirectory(dir=workspace.home, prefix=".backup") as scratch,
        replacing(path) as draft,
    ):
        stage = Path(scratch)
        for file in [
            *workspace.state.glob("inbox/*.parquet"),
            *workspace.state.glob("inbox/requests/*.json"),
        ]:
            (copy := stage / file.relative_to(workspace.home)).parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                shutil.copyfile(file, copy)
        copy_warehouse(workspace, stage / workspace.warehouse.relative_to(workspace.home))
        manifest = {"format": _FORMAT, "teller": version("teller"), "made_at": workspace.now().isoformat()}
        (stage / _MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
        with tarfile.open(draft, "w:gz", compresslevel=1, dereference=True) as archive:
            archive.add(stage / _MANIFEST, _MANIFEST)
            archive.add(stage / "state", "state")
            for name in _KEPT:
                if (workspace.home / name).exists():
                    archive.add(workspace.home / name, name)


def restore(path: Path, home: Path) -> Workspace:
    """Unpacks a backup into a new or empty folder, which gets the whole workspace or nothing."""
    if home.exists() and (not home.is_dir() or any(home.iterdir())):
        raise InputError(
            f"{home} is not empty, and a restore overwrites nothing: name a new folder with --home."
        )
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home, prefix=".restore") as scratch:
        stage = Path(scratch)
        _unpack(path, stage)
        with transaction(Workspace.open(stage)):
            pass  # this migrates it, or refuses one from a newer release
        # The settings go last, since they are what makes a folder a workspace.
        for each in sorted(stage.iterdir(), key=lambda file: file.name == CONFIG_FILE):
            if each.name != _MANIFEST:
                each.rename(home / each.name)
    workspace = Workspace.open(home)
    publish_snapshot(workspace)
    return workspace


def _unpack(path: Path, folder: Path) -> None:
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
    if not (folder / CONFIG_FILE).is_file():
        raise InputError(f"{path} is not a backup of a workspace, since it has no {CONFIG_FILE}.")


def _members(archive: tarfile.TarFile) -> Iterator[tarfile.TarInfo]:
    """Stops at the first sign that `back_up` did not write the archive, so a foreign one is not unpacked."""
    for number, member in enumerate(archive):
        if (number == 0) != (member.name == _MANIFEST) or not (member.isfile() or member.isdir()):
            raise ValueError(f"`teller backup` would not have put {member.name!r} there")
        yield member
