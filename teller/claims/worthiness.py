"""How much a sentence is worth checking: a linear head and low-rank adapters over a small encoder.

The shipped file holds the head, and for each linear layer `L` of the encoder a pair `L.down`, `L.up` whose
product is added to the layer's weights. It fits only the encoder that its metadata names.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from teller.devices import blaming_the_device, pick_device
from teller.hub import fetch_model, quiet_libraries
from teller.turns import give_way, turn

HEAD_FILE = Path(__file__).with_name("worthiness.safetensors")
MAX_TOKENS = 96
_BATCH = 32


@dataclass(frozen=True)
class Worth:
    """The probabilities that a sentence is a fact worth checking, and that it states no fact at all."""

    checkworthy: float
    nonfactual: float


class Scorer(Protocol):
    def score(self, sentences: Sequence[str]) -> list[Worth]:
        """A result per sentence, in order."""


@dataclass(frozen=True)
class Worthiness:
    """Loads its model at the first `score` of any sentence, once a process."""

    device: str = "auto"
    head_file: Path = HEAD_FILE

    def score(self, sentences: Sequence[str]) -> list[Worth]:
        if not sentences:
            return []
        with turn(), blaming_the_device("The model of check-worthiness"):
            return self._scored(sentences)

    def _scored(self, sentences: Sequence[str]) -> list[Worth]:
        import torch

        tokenizer, encoder, head = _load(self.head_file, self.device)
        # By tokens and not by characters, since padding costs as much as text.
        tokens = tokenizer(list(sentences), truncation=True, max_length=MAX_TOKENS)["input_ids"]
        order = sorted(range(len(sentences)), key=lambda index: len(tokens[index]))
        found: dict[int, Worth] = {}
        for start in range(0, len(order), _BATCH):
            give_way()
            batch = order[start : start + _BATCH]
            with torch.inference_mode():
                logits = head(pooled(tokenizer, encoder, [sentences[index] for index in batch]))
            for index, (nonfactual, _, checkworthy) in zip(batch, logits.softmax(-1).tolist(), strict=True):
                found[index] = Worth(checkworthy, nonfactual)
        return [found[index] for index in range(len(sentences))]


def load_encoder(name: str) -> tuple[Any, Any]:
    """The tokenizer and the encoder, as published."""
    folder = fetch_model(name).folder
    quiet_libraries()
    from transformers import AutoModel, AutoTokenizer

    return AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder).eval()


def pooled(tokenizer: Any, encoder: Any, sentences: Sequence[str]) -> Any:
    """The mean of each sentence's token states."""
    plain = [sentence.translate(_PLAIN_QUOTES) for sentence in sentences]
    tokens = tokenizer(plain, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
    tokens = tokens.to(encoder.device)
    mask = tokens["attention_mask"].unsqueeze(-1)
    return (encoder(**tokens).last_hidden_state.float() * mask).sum(1) / mask.sum(1)


_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


@cache
def _load(head_file: Path, device: str) -> tuple[Any, Any, Any]:
    import torch
    from safetensors import safe_open

    with safe_open(head_file, "pt") as stored:
        about, names = stored.metadata(), stored.keys()
        weights = {name: stored.get_tensor(name).float() for name in names}
    tokenizer, encoder = load_encoder(about["encoder"])
    for name, layer in encoder.named_modules():
        if f"{name}.up" in weights:
            layer.weight.data = layer.weight.data + weights[f"{name}.up"] @ weights[f"{name}.down"]
    head = torch.nn.Linear(encoder.config.hidden_size, 3)
    head.load_state_dict({"weight": weights["head.weight"], "bias": weights["head.bias"]})
    return tokenizer, encoder.to(pick_device(device)), head.to(pick_device(device))
