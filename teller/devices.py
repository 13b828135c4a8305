"""Choosing where a local model runs, and telling a device's failure from a prompt's."""

import logging
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from teller.errors import DeviceError, InputError

log = logging.getLogger(__name__)

_OF_THE_GPU = re.compile(r"\b(?:CUDA|cuBLAS|CUBLAS_\w+|cuDNN|CUDNN_\w+|NVML\w*|MPS backend)\b")


@cache
def pick_device(wanted: str = "auto", *, remedy: str = 'set compute.device to "auto" in teller.toml') -> str:
    """`auto` passes over a card that cannot run this build of torch, with a warning."""
    import torch

    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if wanted in ("auto", "cuda") and present["cuda"] and (fault := _kernel_fault()):
        if wanted == "cuda":
            raise DeviceError(f"The GPU cannot be used: {fault}.")
        log.warning("The GPU is not used: %s.", fault)
        present["cuda"] = False
    if wanted == "auto":
        return next(device for device, there in present.items() if there)
    if not present[wanted]:
        why = f" ({why_no_cuda()})" if wanted == "cuda" and cards() else ""
        raise InputError(f"This machine has no {wanted} device{why}: {remedy}.")
    return wanted


def cards() -> dict[str, str]:
    """The name of each NVIDIA card by its UUID, as the driver lists them, whatever torch can use."""
    try:
        listed = subprocess.run(
            ["nvidia-smi", "--query-gpu=uuid,name", "--format=csv,noheader"],
            capture_output=True,
            text=True,
            check=True,
            timeout=30,
        )
    except (OSError, subprocess.SubprocessError):
        return {}
    return dict(re.findall(r"^(GPU-\S+), (.+)$", listed.stdout, re.MULTILINE))


def why_no_cuda() -> str | None:
    """Why torch cannot compute on a card, and what to do. None if it can."""
    import torch

    if torch.version.cuda is None:
        return "this build of torch is for the processor only, and PyPI's has CUDA"
    if not torch.cuda.is_available():
        return (
            f"torch sees no card, so either CUDA_VISIBLE_DEVICES hides it, or the driver is too old for "
            f"CUDA {torch.version.cuda}"
        )
    return _kernel_fault()


def _kernel_fault() -> str | None:
    """torch counts a card that its build has no kernels for. Only running one shows it."""
    import torch

    try:
        ones = torch.ones(8, 8, device="cuda")
        (ones @ ones).sum().item()
    except (RuntimeError, AssertionError) as error:
        advice = "free it" if is_out_of_memory(error) else "it may be too old for this build of torch"
        return f"a trial sum on it failed ({first_line(error)}), and {advice}"
    return None


@cache
def processor_has_bfloat16() -> bool:
    """Without these instructions, bfloat16 is slower than float32. It is read without importing torch."""
    facts = Path("/proc/cpuinfo")
    return facts.exists() and bool(re.search(r"\b(?:avx512|amx)_bf16\b", facts.read_text()))


def first_line(error: BaseException) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0][:200].rstrip(".")


def is_out_of_memory(error: BaseException) -> bool:
    # CUDA has an error class for it, but cuBLAS, MPS and the processor raise a plain RuntimeError.
    phrases = ("out of memory", "can't allocate memory", "status_alloc_failed")
    return isinstance(error, MemoryError) or any(each in str(error).lower() for each in phrases)


def is_of_the_gpu(error: BaseException) -> bool:
    return isinstance(error, RuntimeError) and bool(_OF_THE_GPU.search(str(error)))


@contextmanager
def blaming_the_device(model: str) -> Iterator[None]:
    """A dead card or a lack of memory fails the step. No item is set aside for it."""
    try:
        yield
    except (RuntimeError, MemoryError) as error:
        if is_out_of_memory(error):
            raise DeviceError(
                f"{model} ran out of memory ({first_line(error)}): stop what else uses it, or choose a "
                "smaller model."
            ) from error
        if is_of_the_gpu(error):
            raise DeviceError(
                f"The GPU failed under {model} ({first_line(error)}): `teller doctor` tries it again."
            ) from error
        raise
