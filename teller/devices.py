"""Choosing where a local model runs."""

from teller.errors import InputError


def pick_device(wanted: str = "auto") -> str:
    import torch

    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if wanted == "auto":
        return next(device for device, there in present.items() if there)
    if not present[wanted]:
        raise InputError(f'This machine has no {wanted} device: set compute.device to "auto" in teller.toml.')
    return wanted
