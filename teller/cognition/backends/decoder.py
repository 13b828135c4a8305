"""Decoder-only instruct models."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from typing import Any

from teller.cognition.backends.batches import Batcher, runs
from teller.cognition.backends.local import LanguageModel, Tokens
from teller.cognition.backends.prefixes import shared_length
from teller.cognition.backends.windows import Pair, PromptError, joined

# Every token in a pass is scored against every other, masked or not, so passes are kept short.
_CPU_PASS_TOKENS = 512
_GPU_PASS_TOKENS = 4096
_QUESTION_TOKENS_PER_PREFIX = 1024
# Some chat templates state today's date, and an answer must not depend on the day it was asked.
_TEMPLATE_DATE = date(2025, 1, 1)


class Decoder(LanguageModel):
    method = "decoder/1"
    default_max_tokens = 4096

    def _load(self) -> Any:
        from teller.cognition.backends.causal import CausalModel

        return CausalModel(self._weights(), self._limit)

    def _encode(self, context: str, question: str) -> Tokens:
        with self._loading():
            if not self._tokenizer.chat_template:
                raise ValueError("it has no chat template")
            chat = self._tokenizer.apply_chat_template(
                [{"role": "user", "content": self._plain(joined(context, question))}],
                add_generation_prompt=True,
                tokenize=False,
                enable_thinking=False,
                strftime_now=_TEMPLATE_DATE.strftime,
            )
        return tuple(self._tokenizer(chat, add_special_tokens=False)["input_ids"])

    def _run(self, network: Any, pairs: Sequence[Pair]) -> Sequence[float | PromptError]:
        """Prompts about one context form a family, whose common prefix is computed once."""
        yes, no = self._spellings("yes"), self._spellings("no")
        prompts = [self._encode(*pair) for pair in pairs]
        by_context: dict[str, list[Tokens]] = {}
        for (context, _), prompt in zip(pairs, prompts, strict=True):
            by_context.setdefault(context, []).append(prompt)
        families = []
        for members in by_context.values():
            shared = shared_length(members)
            own = [len(member) - shared for member in members]
            families += [members[part] for part in runs(own, _QUESTION_TOKENS_PER_PREFIX)]

        def run(batch: Sequence[list[Tokens]]) -> list[Any]:
            return self._batcher.run(batch, _family_size, lambda some: network.margins(some, yes, no))

        margins: dict[Tokens, float | PromptError] = {}
        for family, found in zip(families, run(families), strict=True):
            if isinstance(found, PromptError):
                # One of them may be to blame, or they may fit in memory singly.
                singly = run([[member] for member in family])
                found = [one if isinstance(one, PromptError) else one[0] for one in singly]
            margins.update(zip(family, found, strict=True))
        return [margins[prompt] for prompt in prompts]

    def _room_to_prompt(self, max_tokens: int) -> int:
        return self._limit - max_tokens

    @cached_property
    def _batcher(self) -> Batcher:
        return Batcher(_CPU_PASS_TOKENS if self._device == "cpu" else _GPU_PASS_TOKENS, padded=False)


def _family_size(family: Sequence[Tokens]) -> int:
    return sum(map(len, family)) - shared_length(family) * (len(family) - 1)
