"""Finding a model's files: in a folder, in the Hugging Face cache, or on the hub."""

import logging
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from teller.errors import ModelError
from teller.hashing import content_hash

log = logging.getLogger(__name__)

# Repositories often hold the same weights in four formats. Pickled ones can run code, and are never taken.
_FILES = ["*.json", "*.txt", "*.model", "*.jinja", "model*.safetensors", "*_Dense/model.safetensors"]


@dataclass(frozen=True)
class ModelFiles:
    folder: Path
    revision: str


@cache
def fetch_model(name: str, revision: str | None = None) -> ModelFiles:
    """The model's folder. A cached model is used as it is, with no request to the hub."""
    folder = Path(name).expanduser()
    if folder.is_dir():
        files = sorted(file for file in folder.iterdir() if file.is_file())
        stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        return ModelFiles(folder, content_hash("model-folder/1", stamps))
    folder = _cached(name, revision) or _download(name, revision)
    return ModelFiles(folder, folder.name)


def is_at_hand(name: str, revision: str | None = None) -> bool:
    return Path(name).expanduser().is_dir() or _cached(name, revision) is not None


def quiet_libraries() -> None:
    """Keeps loading bars and advice meant for library authors off the user's terminal."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from transformers.utils import logging as transformers_logging

    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()


def _cached(name: str, revision: str | None) -> Path | None:
    from huggingface_hub import snapshot_download

    try:
        folder = Path(
            snapshot_download(name, revision=revision, allow_patterns=_FILES, local_files_only=True)
        )
    except (OSError, ValueError):
        return None
    # An interrupted download leaves the folder without its weights.
    return folder if _has_weights(folder) else None


def _download(name: str, revision: str | None) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import logging as hub_logging

    hub_logging.set_verbosity_error()
    log.info("Downloading %s", name)
    try:
        folder = Path(snapshot_download(name, revision=revision, allow_patterns=_FILES))
    except Exception as error:  # the hub's, httpx's and the file system's errors share no base
        raise ModelError(
            f"The model {name} could not be downloaded ({type(error).__name__}): check its name and your "
            "connection to huggingface.co, or name a folder that holds it in teller.toml."
        ) from error
    if not _has_weights(folder):
        raise ModelError(f"The model {name} has no safetensors weights: choose one that has.")
    return folder


def _has_weights(folder: Path) -> bool:
    shards = list(folder.glob("model-*-of-*.safetensors"))
    if shards:
        return len(shards) == int(shards[0].stem.rsplit("-", 1)[1])
    return (folder / "model.safetensors").exists()
