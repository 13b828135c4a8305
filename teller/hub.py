"""Finding a model's files: in a folder, in the Hugging Face cache, or on the hub."""

import glob
import json
import logging
import os
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from teller.errors import ModelError
from teller.hashing import content_hash

log = logging.getLogger(__name__)

# Repositories often hold the same weights in four formats. Pickled ones can run code, and are never taken.
_FILES = ["*.json", "*.txt", "*.model", "*.jinja", "model.safetensors", "*_Dense/model.safetensors"]
_INDEXES = ("model.safetensors.index.json", "pytorch_model.bin.index.json")

PINNED = {
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli": "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    "cross-encoder/nli-deberta-v3-xsmall": "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    "google/flan-t5-base": "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "31b70e2e869a7173562077fd711b654946d38674",
    "HuggingFaceTB/SmolLM2-360M-Instruct": "a10cc1512eabd3dde888204e902eca88bddb4951",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
}
"""The commit of each model that is or was a default. The shipped rules are fitted to their answers."""


@dataclass(frozen=True)
class ModelFiles:
    folder: Path
    revision: str


@cache
def fetch_model(name: str, revision: str | None = None) -> ModelFiles:
    """The model's folder. A cached model is used as it is, with no request to the hub.

    With no revision, a default model is taken at its pinned commit, and any other as the hub has it.
    """
    folder = Path(name).expanduser()
    if folder.is_dir():
        files = sorted(file for file in folder.iterdir() if file.is_file())
        stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        return ModelFiles(folder, content_hash("model-folder/1", stamps))
    if name.startswith(("/", "~", ".")):
        raise ModelError(f"There is no folder {name}: mend that model's name in teller.toml.")
    if revision is None and name in PINNED:
        folder = _pinned(name)
    else:
        folder = _cached(name, revision) or _download(name, revision)
    return ModelFiles(folder, folder.name)


def is_at_hand(name: str, revision: str | None = None) -> bool:
    return Path(name).expanduser().is_dir() or _cached(name, revision or PINNED.get(name)) is not None


def weight_files(folder: Path) -> list[Path]:
    """A model's one file of weights, or else those that its index names. They may not all be there."""
    if (whole := folder / "model.safetensors").exists():
        return [whole]
    if not (index := next((folder / name for name in _INDEXES if (folder / name).exists()), None)):
        return sorted(folder.glob("model*.safetensors"))
    try:
        names = sorted(map(Path, set(json.loads(index.read_bytes())["weight_map"].values())))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ModelError(f"{index} is not an index of weights: fetch the model again.") from error
    for name in names:
        if name.is_absolute() or ".." in name.parts:
            raise ModelError(f"{index} names a file outside its folder: choose another model.")
        if name.suffix != ".safetensors":
            raise ModelError(
                f"{index} names {name}, and only safetensors weights are loaded, since pickled ones can run "
                "code: convert them, or choose another model."
            )
    return [folder / name for name in names]


def quiet_libraries() -> None:
    """Keeps loading bars and advice meant for library authors off the user's terminal."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from transformers.utils import logging as transformers_logging

    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()


def _pinned(name: str) -> Path:
    """A desk that cannot reach the hub goes on with the commit that it has."""
    try:
        return _cached(name, PINNED[name]) or _download(name, PINNED[name])
    except ModelError:
        if (other := _cached(name, None)) is None:
            raise
    log.warning(
        "%s could not be downloaded at %s, which the shipped rules are fitted to, so the cached %s is used.",
        name,
        PINNED[name][:7],
        other.name[:7],
    )
    return other


def _cached(name: str, revision: str | None) -> Path | None:
    try:
        folder = _snapshot(name, revision, local_files_only=True)
        # An interrupted download leaves the folder without its weights.
        return folder if _has_weights(folder) else None
    except (OSError, ValueError, ModelError):
        return None


def _download(name: str, revision: str | None) -> Path:
    from huggingface_hub.utils import logging as hub_logging

    hub_logging.set_verbosity_error()
    log.info("Downloading %s", name)
    try:
        folder = _snapshot(name, revision, local_files_only=False)
    except ModelError:
        raise
    except Exception as error:  # the hub's, httpx's and the file system's errors share no base
        raise ModelError(
            f"The model {name} could not be downloaded ({type(error).__name__}): check its name and your "
            "connection to huggingface.co, or name a folder that holds it in teller.toml."
        ) from error
    if not _has_weights(folder):
        raise ModelError(f"The model {name} has no safetensors weights: choose one that has.")
    return folder


def _snapshot(name: str, revision: str | None, local_files_only: bool) -> Path:
    """The small files first, then from the same commit whatever weights their index names."""
    from huggingface_hub import snapshot_download

    fetch = partial(snapshot_download, name, local_files_only=local_files_only)
    folder = Path(fetch(revision=revision, allow_patterns=_FILES))
    if lacking := [file for file in weight_files(folder) if not file.exists()]:
        names = [glob.escape(file.relative_to(folder).as_posix()) for file in lacking]
        fetch(revision=folder.name, allow_patterns=names)
    return folder


def _has_weights(folder: Path) -> bool:
    files = weight_files(folder)
    return bool(files) and all(file.exists() for file in files)
