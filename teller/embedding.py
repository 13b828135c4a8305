"""Text to unit vectors, with sentence-transformers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teller.devices import blaming_the_device, pick_device
from teller.errors import ModelError
from teller.hub import fetch_model, quiet_libraries
from teller.turns import give_way, turn

Vectors = NDArray[np.float32]

_CPU_BATCH, _GPU_BATCH = 32, 256


@dataclass(frozen=True)
class Embedder:
    """Loads its model at the first `embed`, once a process."""

    name: str
    device: str = "auto"

    @property
    def fingerprint(self) -> str:
        return f"{self.name}@{fetch_model(self.name).revision}"

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A row per text, of length one, so that a dot product is a cosine."""
        with turn(), blaming_the_device(self.name):
            model = _load(self.name, self.device)
            size = _CPU_BATCH if model.device.type == "cpu" else _GPU_BATCH
            vectors = model.encode(
                list(texts), batch_size=size, normalize_embeddings=True, show_progress_bar=False
            )
        return np.asarray(vectors, dtype=np.float32)


@cache
def _load(name: str, device: str) -> Any:
    folder = fetch_model(name).folder
    quiet_libraries()
    from sentence_transformers import SentenceTransformer

    try:
        model = SentenceTransformer(str(folder), device=pick_device(device), local_files_only=True)
    except (OSError, ValueError) as error:
        raise ModelError(f"{name} cannot be loaded as an embedding model: {error}") from error
    model[0].register_forward_pre_hook(lambda *_: give_way())
    return model
