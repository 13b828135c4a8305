import os
import subprocess
import sys

import torch

from teller.cognition.backends.int8 import Int8Linear


def relative_error(**options):
    """On inputs of which one channel is hundreds of times larger than the rest, as T5's are."""
    torch.manual_seed(0)
    sizes = torch.ones(256).index_fill(0, torch.tensor([7]), 300)
    weight, bias = torch.randn(96, 256) / sizes, torch.randn(96)
    layer = Int8Linear(weight, bias, None, **options)
    layer(torch.randn(100, 256) * sizes)
    rows = torch.randn(2, 30, 256) * sizes
    rows[0, 0] = 0
    exact = rows @ weight.T + bias
    return ((layer(rows) - exact).norm() / exact.norm()).item()


def test_smoothing_keeps_a_loud_channel_from_drowning_the_rest():
    assert relative_error() < 0.02


def test_processors_without_onednn_do_the_same_sums():
    assert relative_error(native=False) < 0.02


def test_sums_do_not_overflow_on_a_processor_with_only_avx2():
    code = f"import runpy; print(runpy.run_path({__file__!r})['relative_error']())"
    environment = os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"}
    printed = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, check=True)
    assert float(printed.stdout) < 0.03
