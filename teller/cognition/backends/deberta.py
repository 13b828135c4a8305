"""DeBERTa-v3 with no wasted arithmetic.

Prompts are packed, the relative positions are projected once at loading and not in every pass, and the last
layer computes only the token that the classifier reads.
"""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from teller.cognition.backends.packing import Packing
from teller.cognition.backends.weights import Weights
from teller.turns import give_way


def _norm(config: dict[str, Any], weights: Weights, name: str) -> partial[Tensor]:
    scale, shift = weights.tensor(f"{name}.weight"), weights.tensor(f"{name}.bias")
    epsilon = config.get("layer_norm_eps", 1e-7)
    return partial(functional.layer_norm, normalized_shape=scale.shape, weight=scale, bias=shift, eps=epsilon)


class _Layer:
    def __init__(self, config: dict[str, Any], weights: Weights, index: int, positions: Tensor) -> None:
        name = f"deberta.encoder.layer.{index}"
        self._last = last = index == config["num_hidden_layers"] - 1
        query, key, value = (f"{name}.attention.self.{part}_proj" for part in ("query", "key", "value"))
        self._heads = config["num_attention_heads"]
        self._project = weights.linear(query, key, value)
        self._out = weights.linear(f"{name}.attention.output.dense", precise=last)
        self._attention_norm = _norm(config, weights, f"{name}.attention.output.LayerNorm")
        self._up = weights.linear(f"{name}.intermediate.dense", gelu="none", precise=last)
        self._down = weights.linear(f"{name}.output.dense", precise=last)
        self._output_norm = _norm(config, weights, f"{name}.output.LayerNorm")

        def by_head(layer: str) -> Tensor:
            rows = positions @ weights.tensor(f"{layer}.weight").T + weights.tensor(f"{layer}.bias")
            return rows.unflatten(1, (self._heads, -1)).transpose(0, 1).contiguous()

        position_queries, position_keys = by_head(query), by_head(key)
        self._scale = (3 * position_keys.shape[-1]) ** -0.5
        self._position_queries = (position_queries * self._scale).to(weights.dtype)
        self._position_keys = (position_keys * self._scale).to(weights.dtype)

    def __call__(self, hidden: Tensor, packing: Packing, buckets: Tensor) -> Tensor:
        projected = self._project(hidden).unflatten(1, (3, self._heads, -1))
        attended = []
        for block, mask in packing.blocks(projected):
            query, key, value = block.permute(2, 0, 3, 1, 4)
            query = query[:, :, :1] if self._last else query
            added = self._position_scores(query, key, buckets)
            added = added if mask is None else added + mask
            attended.append(
                functional.scaled_dot_product_attention(query, key, value, added, scale=self._scale)
            )
        if self._last:
            hidden, mixed = hidden[packing.firsts], torch.cat(attended).flatten(1)
        else:
            mixed = packing.join(attended)
        hidden = self._attention_norm(hidden.add_(self._out(mixed)))
        return self._output_norm(hidden.add_(self._down(self._up(hidden))))

    def _position_scores(self, query: Tensor, key: Tensor, buckets: Tensor) -> Tensor:
        """Content to position plus position to content, over just the distances that occur."""
        queries, keys = query.shape[2], key.shape[2]
        low, high = int(buckets[0, keys - 1]), int(buckets[queries - 1, 0]) + 1
        index = (buckets[:queries, :keys] - low).to(query.device).expand(*query.shape[:2], -1, -1)
        to_position = (query @ self._position_keys[:, low:high].mT).gather(3, index)
        return to_position.add_((self._position_queries[:, low:high] @ key.mT).gather(2, index))


class PackedDeberta:
    def __init__(self, config: dict[str, Any], weights: Weights, *, padded: bool | None = None) -> None:
        self._device = weights.device
        self._padded = weights.device != "cpu" if padded is None else padded
        self._embeddings = weights.stored("deberta.embeddings.word_embeddings.weight")
        self._embedding_norm = _norm(config, weights, "deberta.embeddings.LayerNorm")
        positions = weights.tensor("deberta.encoder.rel_embeddings.weight")
        positions = _norm(config, weights, "deberta.encoder.LayerNorm")(positions)
        self._layers = [
            _Layer(config, weights, index, positions) for index in range(config["num_hidden_layers"])
        ]
        self._pooler = weights.tensor("pooler.dense.weight"), weights.tensor("pooler.dense.bias")
        self._classifier = weights.tensor("classifier.weight"), weights.tensor("classifier.bias")
        self._buckets = _buckets(config)

    @torch.inference_mode()
    def logits(self, encoded: Sequence[Mapping[str, list[int]]]) -> list[list[float]]:
        prompts = [item["input_ids"] for item in encoded]
        packing = Packing([len(prompt) for prompt in prompts], self._device, padded=self._padded)
        hidden = self._embeddings[list(chain.from_iterable(prompts))].to(self._device, torch.float32)
        hidden = self._embedding_norm(hidden)
        for layer in self._layers:
            give_way()
            hidden = layer(hidden, packing, self._buckets)
        pooled = functional.gelu(functional.linear(hidden, *self._pooler))
        return functional.linear(pooled, *self._classifier).tolist()


def _buckets(config: dict[str, Any]) -> Tensor:
    """[query, key]: the row of the position table. Far distances share rows on a logarithmic scale."""
    span = config["position_buckets"]
    near, farthest = span // 2, config.get("max_relative_positions", -1)
    farthest = config["max_position_embeddings"] if farthest < 1 else farthest
    places = torch.arange(config["max_position_embeddings"])
    offsets = places[:, None] - places
    distances = offsets.abs()
    far = torch.log(distances.clamp(min=near) / near) / math.log((farthest - 1) / near) * (near - 1)
    signed = torch.where(distances <= near, offsets, (far.ceil().long() + near) * offsets.sign())
    return (signed + span).clamp(0, 2 * span - 1)
