"""T5 with no wasted arithmetic: packed prompts, and a decoder that projects no keys or values."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from teller.cognition.backends.batches import runs
from teller.cognition.backends.packing import Packing
from teller.cognition.backends.weights import Weights
from teller.turns import give_way

Encoded = list[tuple[Tensor, Tensor | None]]
"""The encoder's output, in the blocks of `Packing`."""

# The encoder takes a batch in parts of this many tokens, whose activations stay in the processor's cache.
_CPU_PART_TOKENS = 1024


class _Norm:
    def __init__(self, config: dict[str, Any], weights: Weights, name: str) -> None:
        self._scale = weights.tensor(f"{name}.weight")
        self._epsilon = config.get("layer_norm_epsilon", 1e-6)

    def __call__(self, rows: Tensor) -> Tensor:
        squares = torch.linalg.vector_norm(rows, dim=-1, keepdim=True).square_().div_(rows.shape[-1])
        return (rows * squares.add_(self._epsilon).rsqrt_()).mul_(self._scale)


class _FeedForward:
    def __init__(self, config: dict[str, Any], weights: Weights, name: str, *, precise: bool) -> None:
        kind = config.get("feed_forward_proj", "relu")
        if kind not in ("relu", "gated-gelu"):
            raise ValueError(f"its {kind} layers are not supported")
        self._norm = _Norm(config, weights, f"{name}.layer_norm")
        dense, gated = f"{name}.DenseReluDense", kind == "gated-gelu"
        self._gate = weights.linear(f"{dense}.wi_0", gelu="tanh", precise=precise) if gated else None
        self._up = weights.linear(f"{dense}.wi_1" if gated else f"{dense}.wi", precise=precise)
        self._down = weights.linear(f"{dense}.wo", precise=precise)

    def __call__(self, hidden: Tensor) -> Tensor:
        rows = self._norm(hidden)
        inner = self._up(rows)
        return self._down(inner.relu_() if self._gate is None else inner.mul_(self._gate(rows)))


class _EncoderLayer:
    def __init__(self, config: dict[str, Any], weights: Weights, name: str) -> None:
        attention = f"{name}.layer.0.SelfAttention"
        self._heads = config["num_heads"]
        self._norm = _Norm(config, weights, f"{name}.layer.0.layer_norm")
        self._project = weights.linear(f"{attention}.q", f"{attention}.k", f"{attention}.v")
        self._out = weights.linear(f"{attention}.o")
        self._feed_forward = _FeedForward(config, weights, f"{name}.layer.1", precise=False)

    def __call__(self, hidden: Tensor, packing: Packing, bias: Tensor) -> None:
        projected = self._project(self._norm(hidden)).unflatten(1, (3, self._heads, -1))
        attended = []
        for block, mask in packing.blocks(projected):
            query, key, value = block.permute(2, 0, 3, 1, 4)
            added = bias[:, :, : block.shape[1], : block.shape[1]]
            added = added if mask is None else added + mask
            attended.append(functional.scaled_dot_product_attention(query, key, value, added, scale=1.0))
        hidden += self._out(packing.join(attended))
        hidden += self._feed_forward(hidden)


class _DecoderLayer:
    """Takes one token per prompt."""

    def __init__(self, config: dict[str, Any], weights: Weights, name: str) -> None:
        own, cross = f"{name}.layer.0.SelfAttention", f"{name}.layer.1.EncDecAttention"
        self._heads, self._weights, self._own = config["num_heads"], weights, own
        self._own_norm = _Norm(config, weights, f"{name}.layer.0.layer_norm")
        self._own_value = weights.linear(f"{own}.v", precise=True)
        self._own_out = weights.linear(f"{own}.o", precise=True)
        self._cross_norm = _Norm(config, weights, f"{name}.layer.1.layer_norm")
        self._cross_query = weights.linear(f"{cross}.q", precise=True)
        self._cross_key = weights.tensor(f"{cross}.k.weight", weights.dtype).unflatten(0, (self._heads, -1))
        self._cross_value = weights.tensor(f"{cross}.v.weight", weights.dtype).unflatten(0, (self._heads, -1))
        self._cross_out = weights.linear(f"{cross}.o", precise=True)
        self._feed_forward = _FeedForward(config, weights, f"{name}.layer.2", precise=True)

    def __call__(
        self, hidden: Tensor, encoded: Encoded, past: tuple[Tensor, Tensor, Tensor] | None = None
    ) -> None:
        """`past` is the keys, values and position bias of the tokens so far, with room for this one last."""
        rows = self._own_norm(hidden)
        # A first token attends only to itself, so an answer of one token needs no query or key.
        mixed = self._own_value(rows)
        if past is not None:
            keys, values, bias = past
            query, keys[:, :, -1] = self._own_query_key(rows).unflatten(1, (2, self._heads, -1)).unbind(1)
            values[:, :, -1] = mixed.unflatten(1, (self._heads, -1))
            mixed = functional.scaled_dot_product_attention(query[:, :, None], keys, values, bias, scale=1.0)
        hidden += self._own_out(mixed.flatten(1))
        hidden += self._cross_out(self._read(self._cross_norm(hidden), encoded))
        hidden += self._feed_forward(hidden)

    @cached_property
    def _own_query_key(self) -> torch.nn.Module:
        return self._weights.linear(f"{self._own}.q", f"{self._own}.k", precise=True)

    def _read(self, rows: Tensor, encoded: Encoded) -> Tensor:
        """Cross-attention as (q Wk) Eᵀ and (p E) Wv: two products a prompt, in place of two a token."""
        query = self._cross_query(rows).unflatten(1, (self._heads, -1))
        folded = (query.transpose(0, 1) @ self._cross_key).transpose(0, 1).contiguous()
        mixed = []
        for part, (states, mask) in zip(folded.split([len(s) for s, _ in encoded]), encoded, strict=True):
            scores = part @ states.mT
            mixed.append((scores if mask is None else scores + mask[:, 0]).softmax(-1) @ states)
        return (torch.cat(mixed).transpose(0, 1) @ self._cross_value.mT).transpose(0, 1).flatten(1)


class PackedT5:
    def __init__(self, config: dict[str, Any], weights: Weights, *, padded: bool | None = None) -> None:
        self._config, self._weights = config, weights
        self._padded = weights.device != "cpu" if padded is None else padded
        self._embeddings = weights.stored("shared.weight")
        self._head = weights.stored("lm_head.weight") if "lm_head.weight" in weights else self._embeddings
        self._head_scale = 1.0 if "lm_head.weight" in weights else config["d_model"] ** -0.5
        self._encoder = [
            _EncoderLayer(config, weights, f"encoder.block.{index}") for index in range(config["num_layers"])
        ]
        self._decoder = [
            _DecoderLayer(config, weights, f"decoder.block.{index}")
            for index in range(config.get("num_decoder_layers") or config["num_layers"])
        ]
        self._encoder_norm = _Norm(config, weights, "encoder.final_layer_norm")
        self._decoder_norm = _Norm(config, weights, "decoder.final_layer_norm")
        table = "block.0.layer.0.SelfAttention.relative_attention_bias.weight"
        self._encoder_bias = weights.tensor(f"encoder.{table}", weights.dtype)
        self._decoder_bias = weights.tensor(f"decoder.{table}", weights.dtype)
        self._start, self._end = config.get("decoder_start_token_id", 0), config.get("eos_token_id", 1)

    @torch.inference_mode()
    def margins(self, prompts: Sequence[Sequence[int]], yes: list[int], no: list[int]) -> list[float]:
        """v_yes − v_no for the first token of each answer. No other logit is computed."""
        encoded = self._encode(prompts)
        hidden = self._embed([self._start] * len(prompts))
        for layer in self._decoder:
            layer(hidden, encoded)
        logits = self._decoder_norm(hidden) @ self._head[yes + no].to(hidden).T * self._head_scale
        return (logits[:, : len(yes)].logsumexp(1) - logits[:, len(yes) :].logsumexp(1)).tolist()

    @torch.inference_mode()
    def continuations(self, prompts: Sequence[Sequence[int]], max_tokens: int) -> list[list[int]]:
        encoded = self._encode(prompts)
        shape = (
            len(self._decoder),
            2,
            len(prompts),
            self._config["num_heads"],
            max_tokens,
            self._config["d_kv"],
        )
        caches = torch.empty(shape, dtype=self._weights.dtype, device=self._weights.device)
        written = [[self._start] for _ in prompts]
        for length in range(1, max_tokens + 1):
            give_way()
            hidden = self._embed([tokens[-1] for tokens in written])
            distances = torch.arange(length - 1, -1, -1)
            bias = self._decoder_bias[self._buckets(distances, len(self._decoder_bias))].T.contiguous()
            for layer, (keys, values) in zip(self._decoder, caches[..., :length, :], strict=True):
                layer(hidden, encoded, (keys, values, bias[None, :, None]))
            chosen = self._whole_head(self._decoder_norm(hidden)).argmax(1).tolist()
            for tokens, token in zip(written, chosen, strict=True):
                if tokens[-1] != self._end:
                    tokens.append(token)
            if all(tokens[-1] == self._end for tokens in written):
                break
        return written

    @cached_property
    def _whole_head(self) -> torch.nn.Module:
        return self._weights.layer(self._head, None, precise=True)

    def _encode(self, prompts: Sequence[Sequence[int]]) -> Encoded:
        lengths = [len(prompt) for prompt in prompts]
        bias = self._position_bias(max(lengths))
        encoded: Encoded = []
        for part in runs(lengths, sum(lengths) if self._padded else _CPU_PART_TOKENS):
            packing = Packing(lengths[part], self._weights.device, padded=self._padded)
            hidden = self._embed(list(chain.from_iterable(prompts[part])))
            for layer in self._encoder:
                give_way()
                layer(hidden, packing, bias)
            encoded += packing.blocks(self._encoder_norm(hidden).to(self._weights.dtype))
        return encoded

    def _embed(self, tokens: list[int]) -> Tensor:
        # The sum over layers stays in float32 at every precision: it reaches tens of thousands.
        return self._embeddings[tokens].to(self._weights.device, torch.float32)

    def _position_bias(self, length: int) -> Tensor:
        """[1, head, query, key]. A shorter prompt's is its top left corner."""
        offsets = torch.arange(1 - length, length)
        half = len(self._encoder_bias) // 2
        by_offset = self._encoder_bias[self._buckets(offsets.abs(), half) + half * (offsets > 0)].T
        return by_offset.contiguous().unfold(1, length, 1).flip(1).contiguous()[None]

    def _buckets(self, distances: Tensor, count: int) -> Tensor:
        """Near distances have a bucket each, and far ones share buckets on a logarithmic scale."""
        near, farthest = count // 2, self._config.get("relative_attention_max_distance", 128)
        far = torch.log(distances.clamp(min=1) / near) / math.log(farthest / near) * (count - near)
        return torch.where(distances < near, distances, (near + far.long()).clamp(max=count - 1))
