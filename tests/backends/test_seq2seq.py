import json

import pytest
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, T5Config, T5ForConditionalGeneration

from teller.cognition.backends import answerer, generator
from teller.cognition.backends.t5 import PackedT5
from teller.cognition.backends.weights import Weights
from teller.cognition.model_settings import ModelSettings
from teller.cognition.protocols import Prompt
from teller.evaluation.papers_loop import baseline
from teller.hub import fetch_model

SMALL = ModelSettings(kind="seq2seq", name="google/flan-t5-small")
NEWS = "The council closed the bridge on Monday after engineers found cracks. "
PROMPTS = [
    Prompt("", "Is water wet? Answer yes or no."),
    Prompt(NEWS, "Is the bridge open? Answer yes or no."),
    Prompt(NEWS * 15, "Did engineers find cracks? Yes or No?"),
    Prompt("Café prices rose 5% — “a shock”, said 李.", "Did prices fall? Answer yes or no."),
]


def values(settings, prompts=PROMPTS):
    return [answer.value for answer in answerer(settings, "cpu").answer(prompts)]


def changed(**keys):
    return SMALL.model_copy(update=keys)


def test_atoms_are_those_of_plain_transformers():
    assert values(SMALL) == pytest.approx(baseline(SMALL)(PROMPTS), abs=1e-4)


@pytest.mark.parametrize("precision", ["bfloat16", "int8"])
def test_lower_precisions_stay_close(precision):
    lower = values(changed(precision=precision))
    assert lower == pytest.approx(values(SMALL), abs=0.1)
    assert lower != values(SMALL)


@pytest.mark.parametrize("precision", ["auto", "int8"])
def test_an_answer_does_not_depend_on_its_batch(precision):
    settings = changed(precision=precision)
    singly = [values(settings, [prompt])[0] for prompt in PROMPTS]
    assert values(settings) == pytest.approx(singly, abs=1e-5)


def test_int8_does_not_depend_on_what_was_asked_first():
    first, second = changed(precision="int8", max_tokens=900), changed(precision="int8", max_tokens=901)
    values(first, PROMPTS[:1])
    values(second, PROMPTS[2:])
    assert values(first) == pytest.approx(values(second), abs=1e-5)


def test_the_padded_layout_of_a_gpu_gives_the_same():
    folder = fetch_model(SMALL.name).folder
    config, weights = json.loads((folder / "config.json").read_text()), Weights(folder, "cpu", "float32")
    prompts = AutoTokenizer.from_pretrained(folder)([p.context + p.question for p in PROMPTS])["input_ids"]
    padded, packed = (PackedT5(config, weights, padded=layout) for layout in (True, False))
    assert padded.margins(prompts, [4273], [150]) == pytest.approx(
        packed.margins(prompts, [4273], [150]), abs=1e-4
    )
    assert padded.continuations(prompts, 4) == packed.continuations(prompts, 4)


def test_the_original_t5_with_relu_and_tied_embeddings(tmp_path):
    torch.manual_seed(0)
    config = T5Config(d_model=32, d_kv=8, d_ff=48, num_layers=2, num_heads=2, decoder_start_token_id=0)
    T5ForConditionalGeneration(config).save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(fetch_model(SMALL.name).folder).save_pretrained(tmp_path)
    settings = changed(name=str(tmp_path))
    assert values(settings) == pytest.approx(baseline(settings)(PROMPTS), abs=1e-4)


def test_a_fact_at_the_end_of_a_long_text_is_found():
    filler = "The market sells fruit and bread. Rain is likely at the weekend. " * 20
    question = "Does the text mention a bridge? Answer yes or no."
    without, with_it = values(
        changed(max_tokens=96), [Prompt(filler, question), Prompt(filler + NEWS, question)]
    )
    assert with_it > without + 0.3


def test_a_bad_prompt_costs_only_its_own_answer():
    bad, good, long = answerer(SMALL, "cpu").answer(
        [Prompt("\ud800", "?"), PROMPTS[1], Prompt("a", NEWS * 99)]
    )
    assert good.value == pytest.approx(values(SMALL)[1], abs=1e-5)
    assert (bad.value, long.value) == (None, None)
    assert "question" in long.reason
    assert answerer(SMALL, "cpu").answer([]) == []


def test_text_is_that_of_plain_transformers():
    prompts = ["Translate to German: The house is small and the garden is very large.", f"Summarise: {NEWS}"]
    folder = fetch_model(SMALL.name).folder
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModelForSeq2SeqLM.from_pretrained(folder)
    written = model.generate(**tokenizer(prompts, padding=True, return_tensors="pt"), max_new_tokens=24)
    *drafts, long, empty = generator(SMALL, "cpu").generate([*prompts, NEWS * 99, ""], 24)
    assert [draft.text for draft in drafts] == tokenizer.batch_decode(written, skip_special_tokens=True)
    assert (long.text, empty.text) == (None, None)
    assert "room for 1024" in long.reason
