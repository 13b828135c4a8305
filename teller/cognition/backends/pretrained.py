"""Any other architecture, as transformers builds it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification

from teller.cognition.backends.weights import Weights
from teller.turns import give_way

_BERT_LIKE = {"bert", "distilbert", "electra", "roberta", "xlm-roberta"}


def load(auto_class: Any, weights: Weights, swappable: Collection[str]) -> Any:
    """Model types in `swappable` only ever call their linear layers, so these can be Teller's own."""
    model, report = auto_class.from_pretrained(
        weights.folder,
        # As stored, int8's layers stay mapped from the file until each is quantised.
        dtype="auto" if weights.precision == "int8" else weights.dtype,
        local_files_only=True,
        use_safetensors=True,
        trust_remote_code=False,
        output_loading_info=True,
    )
    # transformers fills what is missing with random numbers, and the answers would be made up.
    if missing := report["missing_keys"]:
        raise ValueError(f"its weights lack {min(missing)}")
    model = model.to(weights.device).eval().requires_grad_(False)
    model.register_forward_pre_hook(lambda *_: give_way())
    if model.config.model_type in swappable and weights.device == "cpu":
        body = model.base_model
        for name in [name for name, module in body.named_modules() if type(module) is torch.nn.Linear]:
            layer, stored = body.get_submodule(name), f"{model.base_model_prefix}.{name}.weight"
            # With a mapping of its own, a layer's part of the file leaves memory once it is quantised.
            weight = (
                weights.stored(stored) if weights.precision == "int8" and stored in weights else layer.weight
            )
            # A pooler sees one row a prompt, too few to calibrate on.
            body.set_submodule(name, weights.layer(weight, layer.bias, precise="pooler" in name))
    elif weights.precision == "int8":
        raise ValueError(f"int8 is not offered for {model.config.model_type} models")
    return model.float() if weights.precision == "int8" else model


class PaddedClassifier:
    def __init__(self, weights: Weights, tokenizer: Any) -> None:
        self._model = load(AutoModelForSequenceClassification, weights, _BERT_LIKE)
        self._tokenizer, self._device = tokenizer, weights.device

    @torch.inference_mode()
    def logits(self, encoded: Sequence[Mapping[str, list[int]]]) -> list[list[float]]:
        batch = self._tokenizer.pad(
            encoded, padding=len(encoded) > 1, padding_side="right", return_tensors="pt"
        )
        return self._model(**batch.to(self._device)).logits.float().tolist()
