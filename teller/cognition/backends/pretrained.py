"""Any other architecture, as transformers builds it."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification

from teller.cognition.backends.weights import Weights


def load(auto_class: Any, weights: Weights) -> Any:
    model, report = auto_class.from_pretrained(
        weights.folder,
        dtype=weights.dtype,
        local_files_only=True,
        use_safetensors=True,
        trust_remote_code=False,
        output_loading_info=True,
    )
    # transformers fills what is missing with random numbers, and the answers would be made up.
    if missing := report["missing_keys"]:
        raise ValueError(f"its weights lack {min(missing)}")
    return model.to(weights.device).eval().requires_grad_(False)


class PaddedClassifier:
    def __init__(self, weights: Weights, tokenizer: Any) -> None:
        self._model = load(AutoModelForSequenceClassification, weights)
        self._tokenizer, self._device = tokenizer, weights.device

    @torch.inference_mode()
    def logits(self, encoded: Sequence[Mapping[str, list[int]]]) -> list[list[float]]:
        batch = self._tokenizer.pad(
            encoded, padding=len(encoded) > 1, padding_side="right", return_tensors="pt"
        )
        return self._model(**batch.to(self._device)).logits.float().tolist()
