"""What the local back ends share: finding the model, its fingerprint, loading it once, and windowing."""

import json
import logging
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from teller.cognition.backends.batches import Batcher, first_line
from teller.cognition.backends.calibration import CALIBRATION
from teller.cognition.backends.outcomes import answers, drafts
from teller.cognition.backends.windows import Pair, PromptError, check_text, windows
from teller.cognition.model_settings import DEFAULT_READER, DEFAULT_STANCE, NO_INT8, ModelSettings
from teller.cognition.protocols import Answer, Draft, Prompt
from teller.devices import blaming_the_device, pick_device, processor_has_bfloat16
from teller.errors import InputError, ModelError, TellerError
from teller.hub import fetch_model, quiet_libraries
from teller.turns import turn, unbroken

if TYPE_CHECKING:
    from teller.cognition.backends.weights import Weights

log = logging.getLogger(__name__)

Tokens = tuple[int, ...]

_GPU_BATCH_TOKENS = 32_768
# Their answers in bfloat16 have been compared with those in float32. Small models gain little by it.
_STEADY_IN_BFLOAT16 = (DEFAULT_STANCE, DEFAULT_READER)


class LocalModel(ABC):
    method: ClassVar[str]
    """Goes in the fingerprint: give it a new version whenever the same prompt would get another answer."""
    default_max_tokens: ClassVar[int]

    def __init__(self, settings: ModelSettings, device: str, is_too_large: bool = False) -> None:
        """On the processor, a model that `is_too_large` for float32 runs in int8."""
        self._settings, self._is_too_large = settings, is_too_large
        self._wanted_device = device

    @cached_property
    def fingerprint(self) -> str:
        name = self._settings.name
        revision = fetch_model(name, self._settings.revision).revision
        return f"{name}@{revision} {self.method} {self._precision} window={self._limit}"

    def answer(self, prompts: Sequence[Prompt]) -> list[Answer]:
        with turn(), blaming_the_device(self._settings.name):
            return answers(
                prompts,
                lambda prompt: windows(prompt, self._limit, self._count, self._token_starts),
                lambda pairs: self._run(self._network, pairs),
                [self._reader(prompt) for prompt in prompts],
            )

    @abstractmethod
    def _load(self) -> Any:
        """The network."""

    @abstractmethod
    def _count(self, context: str, question: str) -> int:
        """The tokens in the whole prompt."""

    @abstractmethod
    def _run(self, network: Any, pairs: Sequence[Pair]) -> Sequence[Any]:
        """The network's output for each pair, or a `PromptError`."""

    @abstractmethod
    def _reader(self, prompt: Prompt) -> Callable[[Any], float]:
        """Turns an output into the prompt's atom."""

    def _token_starts(self, text: str) -> list[int]:
        encoded = self._tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        return [start for start, _ in encoded["offset_mapping"]]

    def _plain(self, text: str) -> str:
        """Breaks any control token that is spelled out in an article, so that it stays text."""
        return self._control_tokens.sub(lambda found: f"{found[0][0]} {found[0][1:]}", text)

    def _weights(self) -> "Weights":
        from teller.cognition.backends.weights import Weights

        return Weights(self._folder, self._device, self._precision)

    def _batcher_for(self, cpu_tokens: int, *, padded_on_cpu: bool = False) -> Batcher:
        if self._device == "cpu":
            return Batcher(cpu_tokens, padded_on_cpu)
        # Apple's GPU shares the machine's memory, and swaps long before it reports a lack.
        return Batcher(_GPU_BATCH_TOKENS // (8 if self._device == "mps" else 1), padded=True)

    @cached_property
    def _folder(self) -> Path:
        return fetch_model(self._settings.name, self._settings.revision).folder

    @cached_property
    def _config(self) -> dict[str, Any]:
        with self._loading():
            return dict(json.loads((self._folder / "config.json").read_bytes()))

    @cached_property
    def _limit(self) -> int:
        wanted = self._settings.max_tokens or self.default_max_tokens
        positions = self._config.get("max_position_embeddings") or self._config.get("n_ctx") or wanted
        # RoBERTa's 514 positions hold 512 tokens.
        return min(wanted, positions - 2 if positions % 64 == 2 else positions)

    @cached_property
    def _device(self) -> str:
        wanted = self._wanted_device
        if self._settings.precision == "int8":
            if wanted not in ("auto", "cpu"):
                raise InputError(f'int8 runs on the processor: on {wanted}, set precision to "auto".')
            return "cpu"
        # Importing torch takes seconds, which a run that finds every answer cached need not spend.
        if wanted == "cpu" or (wanted == "auto" and version("torch").endswith("+cpu")):
            return "cpu"
        return pick_device(wanted)

    @cached_property
    def _precision(self) -> str:
        if self._settings.is_default_stance and self._settings.precision == "int8":
            log.warning(NO_INT8)
        elif self._settings.precision != "auto":
            return self._settings.precision
        if self._device != "cpu":
            # float16 is never chosen: T5 overflows in it.
            return "bfloat16" if _has_bfloat16(self._device) else "float32"
        if self._is_too_large:
            return "int8"
        is_quicker = self._settings.name in _STEADY_IN_BFLOAT16 and processor_has_bfloat16()
        return "bfloat16" if is_quicker else "float32"

    @cached_property
    def _tokenizer(self) -> Any:
        quiet_libraries()
        from transformers import AutoTokenizer

        with self._loading():
            tokenizer = AutoTokenizer.from_pretrained(
                self._folder, local_files_only=True, trust_remote_code=False
            )
            # Without its files, transformers makes a tokenizer that knows only the control tokens.
            if len(tokenizer) < len(tokenizer.all_special_ids) + 10:
                raise ValueError("its tokenizer is missing")
        return tokenizer

    @cached_property
    def _control_tokens(self) -> re.Pattern[str]:
        added = self._tokenizer.added_tokens_decoder.values()
        control = [token.content for token in added if token.special or token.content.startswith("<")]
        return re.compile("|".join(re.escape(token) for token in control if len(token) > 1) or "(?!)")

    @cached_property
    def _network(self) -> Any:
        log.info("Loading %s (%s, %s)", self._settings.name, self._device, self._precision)
        quiet_libraries()
        with unbroken(), self._loading():
            network = self._load()
            if self._precision == "int8":
                # An int8 layer takes its scales from the first rows it sees, which must never be a user's.
                [outcome] = self._run(network, [CALIBRATION])
                if isinstance(outcome, PromptError):
                    raise outcome
        return network

    @contextmanager
    def _loading(self) -> Iterator[None]:
        try:
            with blaming_the_device(self._settings.name):
                yield
        except TellerError:
            raise
        except Exception as error:  # torch's, safetensors' and transformers' errors share no base
            raise ModelError(
                f"{self._settings.name} cannot be loaded as a {self._settings.kind} model "
                f"({first_line(error)}): check its kind and name in teller.toml."
            ) from error


class LanguageModel(LocalModel):
    """Answers by the logits of yes and no, and writes text with the same weights."""

    def generate(self, prompts: Sequence[str], max_tokens: int) -> list[Draft]:
        def encode(prompt: str) -> Tokens:
            check_text(prompt, self._limit)
            tokens = self._encode(prompt, "")
            if len(tokens) > (room := max(0, self._room_to_prompt(max_tokens))):
                raise PromptError(f"the prompt has {len(tokens)} tokens, and there is room for {room}")
            return tokens

        def write(batch: list[Tokens]) -> list[str]:
            written = self._network.continuations(batch, max_tokens)
            return [self._tokenizer.decode(tokens, skip_special_tokens=True) for tokens in written]

        with turn(), blaming_the_device(self._settings.name):
            return drafts(
                prompts,
                encode,
                lambda encoded: self._writing.run(encoded, lambda tokens: len(tokens) + max_tokens, write),
            )

    @abstractmethod
    def _encode(self, context: str, question: str) -> Tokens: ...

    def _room_to_prompt(self, max_tokens: int) -> int:
        return self._limit

    def _count(self, context: str, question: str) -> int:
        return len(self._encode(context, question))

    def _reader(self, prompt: Prompt) -> Callable[[float], float]:
        """Eq. 1, from v_yes − v_no."""
        return lambda margin: math.tanh(margin / 2)

    def _spellings(self, word: str) -> list[int]:
        """The tokens that say `word` on their own. Which case a model prefers depends on the wording."""
        forms = [space + form for form in (word, word.capitalize()) for space in ("", " ")]
        encoded = [self._tokenizer.encode(form, add_special_tokens=False) for form in forms]
        if found := sorted({tokens[0] for tokens in encoded if len(tokens) == 1}):
            return found
        raise ModelError(f'{self._settings.name} has no token for "{word}": choose another model.')

    @cached_property
    def _writing(self) -> Batcher:
        return self._batcher_for(cpu_tokens=4096, padded_on_cpu=True)


def _has_bfloat16(device: str) -> bool:
    import torch

    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.backends.mps.is_macos_or_newer(14, 0))
