import json
import math

import pytest
import torch
from transformers import AutoTokenizer, BertConfig, BertForSequenceClassification

from teller.cognition.backends import answerer, generator
from teller.cognition.backends.deberta import PackedDeberta
from teller.cognition.backends.weights import Weights
from teller.cognition.model_settings import ModelSettings
from teller.cognition.protocols import Prompt
from teller.errors import InputError
from teller.evaluation.papers_loop import baseline
from teller.hub import fetch_model

NLI = ModelSettings(kind="classifier", name="cross-encoder/nli-deberta-v3-xsmall")
TONE = ModelSettings(kind="classifier", name="distilbert/distilbert-base-uncased-finetuned-sst-2-english")
NEWS = "The council closed the bridge on Monday after engineers found cracks. "
PAIRS = [
    Prompt(NEWS, "The bridge was shut.", "entailment"),
    Prompt(NEWS, "The bridge was shut.", "CONTRADICTION"),
    Prompt(NEWS, "Engineers worry about the bridge.", "neutral"),
    Prompt(NEWS * 24, "The council acted slowly.", "Contradiction"),
]
TEXTS = [Prompt(text, "", "positive") for text in ("A fine day.", "A grim, dull day.", "It was a day.", NEWS)]


def values(settings, prompts):
    return [answer.value for answer in answerer(settings, "cpu").answer(prompts)]


@pytest.mark.parametrize(("settings", "prompts"), [(NLI, PAIRS), (TONE, TEXTS)], ids=["deberta", "other"])
def test_atoms_are_those_of_plain_transformers_at_each_precision(settings, prompts):
    expected = baseline(settings)(prompts)
    assert expected[0] > 0.8 > -0.8 > expected[1]
    for precision, error in [("auto", 1e-4), ("bfloat16", 0.05), ("int8", 0.2)]:
        found = values(settings.model_copy(update={"precision": precision}), prompts)
        assert found == pytest.approx(expected, abs=error), precision


def test_the_padded_layout_of_a_gpu_gives_the_same():
    folder = fetch_model(NLI.name).folder
    config, weights = json.loads((folder / "config.json").read_text()), Weights(folder, "cpu", "float32")
    tokenizer = AutoTokenizer.from_pretrained(folder)
    encoded = [tokenizer(NEWS * times, "The bridge is old.") for times in (1, 12, 3)]
    padded, packed = (
        PackedDeberta(config, weights, padded=layout).logits(encoded) for layout in (True, False)
    )
    torch.testing.assert_close(padded, packed, atol=1e-4, rtol=0)


def test_a_long_premise_is_windowed_and_the_hypothesis_kept():
    filler = "The market sells fruit and bread. Rain is likely at the weekend. " * 10
    prompts = [Prompt(text, "Engineers found cracks.") for text in (filler, filler + NEWS)]
    without, with_it = values(NLI.model_copy(update={"max_tokens": 64}), prompts)
    assert without < -0.8 < 0.5 < with_it


def test_a_control_token_in_the_text_stays_text():
    spelled, broken = values(
        NLI, [Prompt(f"It rained. {mark} It did.", "It rained.") for mark in ("[SEP]", "[ SEP]")]
    )
    assert spelled == pytest.approx(broken, abs=1e-5)


def test_an_unknown_label_lists_the_real_ones():
    with pytest.raises(InputError, match=r'no label "angry".*NEGATIVE, POSITIVE'):
        values(TONE, [Prompt("A fine day.", "", "angry")])


def test_a_classifier_cannot_write():
    with pytest.raises(InputError, match="cannot write"):
        generator(TONE)


@pytest.mark.parametrize("labels", [["sensational"], ["sensational", "satire"]])
def test_independent_labels_each_get_their_own_probability(tmp_path, labels):
    config = BertConfig(
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=16,
        id2label=dict(enumerate(labels)),
    )
    config.problem_type = "multi_label_classification" if len(labels) > 1 else None
    model = BertForSequenceClassification(config).requires_grad_(False)
    model.classifier.weight.zero_()
    model.classifier.bias.fill_(math.log(3))
    model.save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(fetch_model(TONE.name).folder).save_pretrained(tmp_path)
    settings = ModelSettings(kind="classifier", name=str(tmp_path))
    assert values(settings, [Prompt("Shock!", "", label) for label in labels]) == pytest.approx(
        [0.5] * len(labels)
    )
