"""Encoder-decoder models of the T5 family."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from teller.cognition.backends.batches import Batcher
from teller.cognition.backends.local import LanguageModel, Tokens
from teller.cognition.backends.windows import Pair, PromptError, joined


class Seq2Seq(LanguageModel):
    method = "seq2seq/1"
    default_max_tokens = 1024

    def _load(self) -> Any:
        from teller.cognition.backends.t5 import PackedT5

        if self._config.get("model_type") not in ("t5", "mt5"):
            raise ValueError(f"it is a {self._config.get('model_type')} model, not a T5")
        return PackedT5(self._config, self._weights())

    def _encode(self, context: str, question: str) -> Tokens:
        return tuple(self._tokenizer(self._plain(joined(context, question)))["input_ids"])

    def _run(self, network: Any, pairs: Sequence[Pair]) -> Sequence[float | PromptError]:
        yes, no = self._spellings("yes"), self._spellings("no")
        prompts = [self._encode(*pair) for pair in pairs]
        return self._batcher.run(prompts, len, lambda batch: network.margins(batch, yes, no))

    @cached_property
    def _batcher(self) -> Batcher:
        return self._batcher_for(cpu_tokens=8192)
