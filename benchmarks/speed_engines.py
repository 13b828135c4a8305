"""Each back end against plain transformers, on the same prompts."""

import time
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import torch

from benchmarks import backends_prompts
from teller.cognition.backends import answerer
from teller.cognition.model_settings import ModelSettings
from teller.cognition.protocols import Prompt
from teller.config import DEFAULT_MODELS
from teller.evaluation.lab import Lab
from teller.evaluation.papers_loop import Scorer, atoms, baseline, text_of
from teller.hub import fetch_model

_SORTED_BATCH = 8


def t5(lab: Lab, name: str) -> None:
    model = ModelSettings(kind="seq2seq", name=name)
    engines = _usual(model)
    if find_spec("ctranslate2"):
        engines |= {
            f"CTranslate2, {kind}": _ctranslate2(name, lab.folder, kind) for kind in ("float32", "int8")
        }
    else:
        print("CTranslate2 is left out: pip install ctranslate2")
    _compare(name, engines, backends_prompts.claim_prompts(lab.data, "train", 3))


def stance(lab: Lab) -> None:
    model = DEFAULT_MODELS["stance"]
    _compare(model.name, _usual(model), backends_prompts.stance_prompts(lab.data, "train", 5))


def decoder(lab: Lab, name: str) -> None:
    model = ModelSettings(kind="decoder", name=name)
    engines = {"one at a time": baseline(model), "Teller, shared prefix": _teller(model, "float32")}
    _compare(name, engines, backends_prompts.article_prompts(lab.data, 1))


def _usual(model: ModelSettings) -> dict[str, Scorer]:
    return {
        "one at a time": baseline(model),
        "sorted batches": baseline(model, _SORTED_BATCH),
        "Teller, exact": _teller(model, "float32"),
    } | ({} if model.is_default_stance else {"Teller, int8": _teller(model, "int8")})


def _compare(title: str, engines: Mapping[str, Scorer], prompts: Sequence[Prompt]) -> None:
    """The first engine is the baseline."""
    print(f"\n{title}, {len(prompts)} prompts\n{'':24} seconds  ratio  mean error  largest error")
    first = None
    for name, score in engines.items():
        score([Prompt("This loads the model.", "Is it loaded?", prompts[0].label)])
        started = time.perf_counter()
        values = np.array(score(prompts))
        seconds = time.perf_counter() - started
        first = first or (seconds, values)
        errors = abs(values - first[1])
        print(
            f"{name:24} {seconds:7.1f} {first[0] / seconds:6.2f} {errors.mean():11.1e} {errors.max():14.1e}",
            flush=True,
        )


def _teller(model: ModelSettings, precision: str) -> Scorer:
    backend = answerer(model.model_copy(update={"precision": precision}), "cpu")
    return lambda prompts: [np.nan if each.value is None else each.value for each in backend.answer(prompts)]


def _ctranslate2(name: str, cache: Path, kind: str) -> Scorer:
    import ctranslate2
    from transformers import AutoTokenizer

    source, converted = fetch_model(name).folder, cache / "ctranslate2" / name
    if not converted.exists():
        converted.parent.mkdir(parents=True, exist_ok=True)
        ctranslate2.converters.TransformersConverter(str(source)).convert(str(converted))
    tokenizer = AutoTokenizer.from_pretrained(source)
    model = ctranslate2.Translator(str(converted), compute_type=kind, intra_threads=torch.get_num_threads())

    def score(prompts: Sequence[Prompt]) -> list[float]:
        results = model.translate_batch(
            [tokenizer.convert_ids_to_tokens(tokenizer.encode(text_of(prompt))) for prompt in prompts],
            max_batch_size=_SORTED_BATCH,
            beam_size=1,
            max_decoding_length=1,
            return_logits_vocab=True,
        )
        return atoms(torch.tensor(np.stack([np.array(each.logits[0][0]) for each in results])), tokenizer)

    return score
