import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest
from pydantic import ValidationError

from teller.cognition.backends import answerer, generator
from teller.cognition.model_settings import ModelSettings
from teller.cognition.protocols import Prompt
from teller.errors import InputError, ModelError
from teller.hub import fetch_model
from teller.section import describe

T5, ENCODER = "google/flan-t5-small", "sentence-transformers/all-MiniLM-L6-v2"
QUESTION = [Prompt("It rained.", "Did it rain?")]


def test_a_fingerprint_imports_neither_torch_nor_transformers():
    device = "auto" if version("torch").endswith("+cpu") else "cpu"
    code = f"""
import sys
from teller.cognition.backends import answerer
from teller.cognition.model_settings import ModelSettings
print(answerer(ModelSettings(kind="seq2seq", name={T5!r}), {device!r}).fingerprint)
assert not {{"torch", "transformers"}} & set(sys.modules)
"""
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert fetch_model(T5).revision in printed
    assert "float32" in printed


def test_a_fingerprint_changes_with_what_changes_answers_and_nothing_else():
    def local(**keys):
        return answerer(ModelSettings(kind="seq2seq", name=T5, **keys), "cpu").fingerprint

    def served(url="http://localhost:1/v1", **keys):
        return answerer(ModelSettings(kind="server", name="m", url=url, **keys)).fingerprint

    assert local() == local(precision="float32", max_tokens=1024)
    assert len({local(), local(precision="int8"), local(precision="bfloat16"), local(max_tokens=512)}) == 4
    assert served() == served(concurrency=9, api_key_env="KEY", timeout_seconds=5)
    others = [served(samples=3), served(revision="2"), served(max_tokens=999), served("http://localhost:2")]
    assert len({served(), *others}) == 5


def test_answering_and_writing_share_one_model():
    assert answerer(ModelSettings(kind="seq2seq", name=T5)) is generator(
        ModelSettings(kind="seq2seq", name=T5)
    )


@pytest.mark.parametrize(
    ("kind", "name", "cause"),
    [
        ("seq2seq", ENCODER, "not a T5"),
        ("decoder", T5, "no chat template"),
        ("classifier", ENCODER, "no classification head"),
    ],
)
def test_a_model_of_the_wrong_kind_is_named(kind, name, cause):
    with pytest.raises(ModelError, match=cause):
        answerer(ModelSettings(kind=kind, name=name), "cpu").answer(QUESTION)


@pytest.mark.parametrize("lost", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_folder_gives_one_line(tmp_path, lost):
    source = fetch_model(T5).folder
    for name in {"config.json", "tokenizer.json"} - {lost}:
        shutil.copy(source / name, tmp_path)
    if lost == "model.safetensors":
        (tmp_path / lost).write_bytes(b"cut short")
    else:
        (tmp_path / "model.safetensors").symlink_to(source / "model.safetensors")
    with pytest.raises(ModelError, match="cannot be loaded") as raised:
        answerer(ModelSettings(kind="seq2seq", name=str(tmp_path)), "cpu").answer(QUESTION)
    assert "\n" not in str(raised.value)


def test_int8_is_refused_on_a_gpu():
    with pytest.raises(InputError, match="int8 runs on the processor"):
        answerer(ModelSettings(kind="seq2seq", name=T5, precision="int8"), "cuda").answer(QUESTION)


@pytest.mark.parametrize(
    ("keys", "mistake"),
    [
        ({"kind": "server"}, "needs a url"),
        ({"kind": "server", "url": "localhost:11434"}, "give an address"),
        ({"kind": "server", "url": "http://localhost:port"}, "give an address"),
        ({"kind": "server", "url": "http://me:secret@localhost"}, "leave out"),
        ({"kind": "server", "url": "http://localhost", "api_key_env": "gsk_secret1"}, "not the key"),
        ({"kind": "server", "url": "http://localhost", "precision": "int8"}, "does not apply"),
        ({"kind": "decoder", "url": "http://localhost"}, "does not apply"),
    ],
)
def test_mistaken_settings_are_named_without_their_values(keys, mistake):
    with pytest.raises(ValidationError) as raised:
        ModelSettings(name="m", **keys)
    assert mistake in describe(raised.value)
    assert "secret" not in describe(raised.value)
