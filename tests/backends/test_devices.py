"""What a GPU would meet. No card is used: the meta device stands in, and failures are raised by hand."""

import json
import os

import pytest
import torch
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves

from teller import devices
from teller.cognition.backends import local
from teller.cognition.backends.classifier import Classifier
from teller.cognition.backends.deberta import PackedDeberta
from teller.cognition.backends.seq2seq import Seq2Seq
from teller.cognition.backends.t5 import PackedT5
from teller.cognition.backends.weights import Weights
from teller.cognition.model_settings import DEFAULT_READER, ModelSettings
from teller.cognition.protocols import Prompt
from teller.embedding import Embedder
from teller.errors import DeviceError
from teller.hub import fetch_model

T5, NLI = "google/flan-t5-small", "cross-encoder/nli-deberta-v3-xsmall"
QUESTION = [Prompt("It rained.", "Did it rain?")]
NO_KERNEL = "CUDA error: no kernel image is available for execution on the device"


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.fixture
def old_card(monkeypatch, tmp_path):
    """The driver lists a card and torch counts it, but nothing runs on it."""
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho 'GPU-1a2b, Tesla P100'\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.version, "cuda", "13.0")
    monkeypatch.setattr(torch, "ones", raising(RuntimeError(NO_KERNEL)))
    devices.pick_device.cache_clear()
    yield
    devices.pick_device.cache_clear()


def test_a_card_that_runs_no_kernel_is_passed_over_or_named(old_card):
    assert devices.pick_device("auto") == "cpu"
    with pytest.raises(DeviceError, match=r"no kernel image.*too old for this build of torch"):
        devices.pick_device("cuda")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda patch, desk: None, "too old for this build"),
        (lambda patch, desk: patch.setattr(torch.version, "cuda", None), "for the processor only"),
        (lambda patch, desk: patch.setattr(torch.cuda, "is_available", lambda: False), "driver is too old"),
        (lambda patch, desk: patch.setenv("TELLER_COMPUTE__DEVICE", "cpu"), 'compute.device is "cpu"'),
    ],
)
def test_the_doctor_says_why_a_gpu_is_unused(old_card, workspace, monkeypatch, change, why):
    from teller.pipeline.operations.doctor import examine
    from teller.workspace import Workspace

    change(monkeypatch, workspace)
    found = examine(Workspace.open(workspace.home))
    said = next(each for name, each in found if name != "settings" and "Tesla P100" in each.text)
    assert (said.level, why in said.text) == ("warning", True)


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (RuntimeError("CUDA error: unspecified launch failure"), "The GPU failed"),
        (torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB"), "ran out of memory"),
    ],
)
@pytest.mark.parametrize("when", ["__init__", "margins"])
def test_a_failing_card_fails_the_work_and_gives_no_missing_atoms(monkeypatch, failure, cause, when):
    monkeypatch.setattr(PackedT5, when, raising(failure))
    with pytest.raises(DeviceError, match=cause) as raised:
        Seq2Seq(ModelSettings(kind="seq2seq", name=T5), "cpu").answer(QUESTION)
    assert "teller.toml" not in str(raised.value)


def test_so_does_one_under_the_embedder(monkeypatch):
    monkeypatch.setattr("sentence_transformers.SentenceTransformer.encode", raising(RuntimeError(NO_KERNEL)))
    with pytest.raises(DeviceError, match="The GPU failed"):
        Embedder("sentence-transformers/all-MiniLM-L6-v2", "cpu").embed(["A claim"])


@pytest.mark.parametrize(("has_it", "precision"), [(True, "bfloat16"), (False, "float32")])
def test_a_default_model_takes_bfloat16_where_the_processor_has_it(monkeypatch, has_it, precision):
    monkeypatch.setattr(local, "processor_has_bfloat16", lambda: has_it)
    assert precision in Seq2Seq(ModelSettings(kind="seq2seq", name=DEFAULT_READER), "cpu").fingerprint
    assert "float32" in Classifier(ModelSettings(kind="classifier", name=NLI), "cpu").fingerprint


class LikeACard(TorchFunctionMode):
    """Makes the meta device refuse a tensor from the processor, as a card does. Its results read as zeros."""

    def __torch_function__(self, function, types, args=(), kwargs=None):
        tensors = [
            each for each in tree_leaves((args, kwargs)) if isinstance(each, torch.Tensor) and each.dim()
        ]
        is_allowed = function is torch.Tensor.to or (function is torch.Tensor.__getitem__ and args[0].is_meta)
        if len({each.device for each in tensors}) > 1 and not is_allowed:
            raise RuntimeError(f"{function.__name__} needs its tensors on the same device")
        if function is torch.Tensor.tolist and args[0].is_meta:
            return torch.zeros(args[0].shape, dtype=args[0].dtype).tolist()
        return function(*args, **(kwargs or {}))


def on_a_fake_card(name, network, run, precision):
    folder = fetch_model(name).folder
    config = json.loads((folder / "config.json").read_text())
    with LikeACard():
        return run(network(config, Weights(folder, "meta", precision)))


@pytest.mark.parametrize("precision", ["bfloat16", "float32"])
def test_every_tensor_is_on_the_card_where_it_is_used(precision):
    prompts = [[1, 50, 60, 2], [1, 70, 2]]
    encoded = [{"input_ids": each} for each in prompts]
    logits = on_a_fake_card(NLI, PackedDeberta, lambda each: each.logits(encoded), precision)
    margins = on_a_fake_card(T5, PackedT5, lambda each: each.margins(prompts, [5], [6]), precision)
    written = on_a_fake_card(T5, PackedT5, lambda each: each.continuations(prompts, 3), precision)
    assert ([len(each) for each in logits], len(margins), len(written[0])) == ([3, 3], 2, 4)


def test_the_fake_card_does_refuse_a_tensor_left_behind(monkeypatch):
    monkeypatch.setattr(Weights, "tensor", lambda self, name, dtype=torch.float32: self.stored(name))
    with pytest.raises(RuntimeError, match="on the same device"):
        on_a_fake_card(T5, PackedT5, lambda each: each.margins([[1, 2]], [5], [6]), "float32")


def test_the_command_compares_every_model_and_times_claims(teller):
    tried = teller("try-gpu", "--device", "cpu", "--claims", "3", "--paper", T5)
    rows = [line.split() for line in tried.out.splitlines()[2:-1]]
    assert {each[0]: each[-1] for each in rows} == dict.fromkeys(
        [
            NLI,
            T5,
            "cross-encoder/ms-marco-MiniLM-L6-v2",
            "sentence-transformers/all-MiniLM-L6-v2",
            "Check-worthiness",
        ],
        "True",
    )
    assert (tried.status, "times as fast" in tried.out) == (0, True)


def test_a_device_that_answers_otherwise_or_not_at_all_fails():
    from teller.evaluation.gpu import _agreement

    assert [_agreement("m", [0.5, -1], each).holds for each in ([0.51, -1], [0.9, -1], [0.5, None])] == [
        True,
        False,
        False,
    ]
