"""A workspace as one file, and back. Indexes, the snapshot and Airflow's files are made again, not kept."""

import gzip
import json
import shutil
import tarfile
import tempfile
import zlib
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
    """Into a folder that is new or empty. It gets the whole workspace, or nothing."""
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
            for number, member in enumerate(archive):
                target = (folder / member.name).resolve()
                if (number == 0) != (member.name == _MANIFEST) or not target.is_relative_to(folder.resolve()):
                    raise InputError(f"{path} is not a backup that `teller backup` made.")
                if member.isfile() and (content := archive.extractfile(member)):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with target.open("wb") as file:
                        shutil.copyfileobj(content, file)
            # The checksum is at the very end.
            while packed.read(2**20):
                pass
        written = json.loads((folder / _MANIFEST).read_bytes())["format"]
    except FileNotFoundError as error:
        raise InputError(f"There is no backup at {path}: check the path.") from error
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, ValueError, KeyError) as error:
        raise InputError(f"{path} is damaged, or is not a backup ({error}): use another copy.") from error
    if written != _FORMAT:
        raise InputError(f"{path} was made by a newer Teller: upgrade Teller to restore it.")
