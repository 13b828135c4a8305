import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from teller.cognition.backends.batches import Batcher
from teller.cognition.backends.windows import PromptError


@given(st.lists(st.integers(1, 200), max_size=40), st.integers(1, 400), st.booleans())
def test_batches_keep_to_their_tokens_and_results_keep_their_order(sizes, tokens, padded):
    def work(batch):
        assert len(batch) == 1 or (max(batch) * len(batch) if padded else sum(batch)) <= tokens
        return [-size for size in batch]

    assert Batcher(tokens, padded).run(sizes, int, work) == [-size for size in sizes]


@given(st.lists(st.integers(1, 20), max_size=30))
def test_a_bad_item_costs_only_itself(sizes):
    def work(batch):
        if 13 in batch:
            raise IndexError("index out of range\nin self")
        return batch

    results = Batcher(100, padded=False).run(sizes, int, work)
    assert [str(result) for result in results] == [
        "the model failed (index out of range)" if size == 13 else str(size) for size in sizes
    ]


def on_cuda():
    raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB")


def on_mps():
    raise RuntimeError("MPS backend out of memory (MPS allocated: 9.01 GB)")


def on_the_processor():
    torch.empty(2**60, dtype=torch.uint8)


@pytest.mark.parametrize("run_out", [on_cuda, on_mps, on_the_processor])
def test_batches_are_halved_until_they_fit_and_stay_so(run_out):
    failures = []

    def work(batch):
        if sum(batch) > 250:
            failures.append(batch)
            run_out()
        return batch

    batcher = Batcher(1000, padded=True)
    assert batcher.run([50] * 60, int, work) == [50] * 60
    assert (batcher.tokens, len(failures)) == (250, 2)
    too_large, small = batcher.run([300, 50], int, work)
    assert isinstance(too_large, PromptError)
    assert (str(too_large), small) == ("the model ran out of memory", 50)


@pytest.mark.parametrize(
    "failure",
    [
        RuntimeError("CUDA error: an illegal memory access was encountered"),
        RuntimeError("CUDA error: CUBLAS_STATUS_EXECUTION_FAILED when calling cublasGemmEx"),
    ],
)
def test_a_dead_card_is_not_blamed_on_the_items(failure):
    tried = []

    def work(batch):
        tried.append(batch)
        raise failure

    with pytest.raises(RuntimeError, match="CUDA error"):
        Batcher(1000, padded=True).run([50] * 8, int, work)
    assert len(tried) == 1
