"""NLI cross-encoders, and any other sequence classifier."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from teller.cognition.backends.batches import Batcher
from teller.cognition.backends.local import LocalModel
from teller.cognition.backends.windows import Pair, PromptError
from teller.cognition.protocols import Prompt
from teller.errors import InputError


class Classifier(LocalModel):
    method = "classifier/1"
    default_max_tokens = 512

    def _load(self) -> Any:
        if self._is_deberta_v3:
            from teller.cognition.backends.deberta import PackedDeberta

            return PackedDeberta(self._config, self._weights())
        from teller.cognition.backends.pretrained import PaddedClassifier

        return PaddedClassifier(self._weights(), self._tokenizer)

    def _encode(self, context: str, question: str) -> Any:
        return self._tokenizer(self._plain(context), self._plain(question) or None)

    def _count(self, context: str, question: str) -> int:
        return len(self._encode(context, question)["input_ids"])

    def _run(self, network: Any, pairs: Sequence[Pair]) -> Sequence[list[float] | PromptError]:
        encoded = [self._encode(*pair) for pair in pairs]
        return self._batcher.run(encoded, lambda item: len(item["input_ids"]), network.logits)

    def _reader(self, prompt: Prompt) -> Callable[[list[float]], float]:
        index = self._label_index(prompt.label)
        if len(self._labels) == 1 or self._config.get("problem_type") == "multi_label_classification":
            return lambda logits: math.tanh(logits[index] / 2)

        def read(logits: list[float]) -> float:
            odds = [math.exp(logit - max(logits)) for logit in logits]
            return 2 * odds[index] / sum(odds) - 1

        return read

    def _label_index(self, label: str | None) -> int:
        if label is None and len(self._labels) == 1:
            return 0
        wanted = "entailment" if label is None else label
        for index, name in enumerate(self._labels):
            if name.casefold() == wanted.casefold():
                return index
        raise InputError(
            f'{self._settings.name} has no label "{wanted}": '
            f"give the question one of {', '.join(self._labels)}."
        )

    @cached_property
    def _labels(self) -> list[str]:
        with self._loading():
            if not any("SequenceClassification" in name for name in self._config.get("architectures", [])):
                raise ValueError("it has no classification head")
            # transformers leaves the default names out of the file.
            names = self._config.get("id2label") or {"0": "LABEL_0", "1": "LABEL_1"}
            return [str(names[str(index)]) for index in range(len(names))]

    @cached_property
    def _is_deberta_v3(self) -> bool:
        config = self._config
        required = {
            "model_type": "deberta-v2",
            "relative_attention": True,
            "share_att_key": True,
            "position_biased_input": False,
            "norm_rel_ebd": "layer_norm",
            "hidden_act": "gelu",
            "pooler_hidden_act": "gelu",
        }
        return (
            all(config.get(key) == value for key, value in required.items())
            and all(term in (config.get("pos_att_type") or ()) for term in ("c2p", "p2c"))
            and config.get("position_buckets", 0) > 0
            and not any(config.get(key) for key in ("type_vocab_size", "conv_kernel_size", "embedding_size"))
        )

    @cached_property
    def _batcher(self) -> Batcher:
        return self._batcher_for(cpu_tokens=1024, padded_on_cpu=not self._is_deberta_v3)
