"""Running a decoder-only model so that a prefix shared by several prompts is computed once."""

import copy
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from transformers import AutoModelForCausalLM, GenerationConfig

from teller.cognition.backends.local import Tokens
from teller.cognition.backends.prefixes import shared_length
from teller.cognition.backends.pretrained import load
from teller.cognition.backends.weights import Weights

Family = Sequence[Tokens]

# In these, tokens meet only through attention, and it obeys the mask and the positions that it is given.
_PLAIN_ATTENTION = {"llama", "mistral", "qwen2", "qwen3", "gemma", "granite", "olmo2", "smollm3"}


class CausalModel:
    def __init__(self, weights: Weights, limit: int) -> None:
        self._model = load(AutoModelForCausalLM, weights, swappable=_PLAIN_ATTENTION)
        self._device, self._dtype = weights.device, weights.dtype
        config = self._model.config
        sees_all = (getattr(config, "sliding_window", None) or limit) >= limit
        # Some kinds of rotary position change with the length of the longest prompt in the pass.
        rope = (getattr(config, "rope_parameters", None) or {}).get("rope_type")
        self._takes_masks = config.model_type in _PLAIN_ATTENTION and sees_all and rope != "longrope"
        ends = self._model.generation_config.eos_token_id
        self._ends: list[int] = [ends] if isinstance(ends, int) else list(ends or [])
        # The publisher's own settings may sample or penalise repeats, and `generate` falls back on them.
        self._model.generation_config = GenerationConfig(
            do_sample=False, eos_token_id=self._ends or None, pad_token_id=self._ends[0] if self._ends else 0
        )

    @torch.inference_mode()
    def margins(self, families: Sequence[Family], yes: list[int], no: list[int]) -> list[list[float]]:
        """v_yes − v_no for the first token of each answer, by family."""
        if self._takes_masks:
            logits = self._in_one_pass(families).float()
        else:
            logits = torch.cat([self._from_cached_prefix(family) for family in families]).float()
        margins = logits[:, yes].logsumexp(1) - logits[:, no].logsumexp(1)
        return [part.tolist() for part in margins.split([len(family) for family in families])]

    @torch.inference_mode()
    def continuations(self, prompts: Sequence[Tokens], max_tokens: int) -> list[list[int]]:
        longest = max(map(len, prompts))
        tokens = self._tensor([(0,) * (longest - len(prompt)) + prompt for prompt in prompts])
        mask = self._tensor([[0] * (longest - len(prompt)) + [1] * len(prompt) for prompt in prompts])
        written = self._model.generate(tokens, attention_mask=mask, max_new_tokens=max_tokens)
        rows = written[:, longest:].tolist()
        return [row[: next((i for i, token in enumerate(row) if token in self._ends), None)] for row in rows]

    def _in_one_pass(self, families: Sequence[Family]) -> Tensor:
        """Lays out each prefix and then its questions. A question sees its prefix and itself, no more."""
        tokens: list[int] = []
        positions: list[int] = []
        visible, lasts = [], []
        for family in families:
            shared = shared_length(family)
            prefix = slice(len(tokens), len(tokens) + shared)
            tokens += family[0][:shared]
            positions += range(shared)
            visible.append((prefix, prefix))
            for prompt in family:
                own = slice(len(tokens), len(tokens) + len(prompt) - shared)
                tokens += prompt[shared:]
                positions += range(shared, len(prompt))
                visible += [(own, prefix), (own, own)]
                lasts.append(own.stop - 1)
        sees = torch.zeros(len(tokens), len(tokens), dtype=torch.bool)
        for rows, columns in visible:
            sees[rows, columns] = True
        mask = torch.zeros(sees.shape, dtype=self._dtype).masked_fill_(~sees.tril_(), -torch.inf)
        return self._model(
            self._tensor([tokens]),
            attention_mask=mask[None, None].to(self._device),
            position_ids=self._tensor([positions]),
            logits_to_keep=self._tensor(lasts),
            use_cache=False,
        ).logits[0]

    def _from_cached_prefix(self, family: Family) -> Tensor:
        """For any architecture: each question goes on from its own copy of the prefix's cache."""
        shared, cache = shared_length(family), None
        if shared and len(family) > 1:
            cache = getattr(self._step(family[0][:shared], None), "past_key_values", None)
        own = [prompt if cache is None else prompt[shared:] for prompt in family]
        return torch.cat([self._step(tokens, copy.deepcopy(cache)).logits[:, -1] for tokens in own])

    def _step(self, tokens: Tokens, cache: Any) -> Any:
        return self._model(self._tensor([tokens]), past_key_values=cache, use_cache=True, logits_to_keep=1)

    def _tensor(self, values: Sequence[Any]) -> Tensor:
        return torch.tensor(values, device=self._device)
