"""Linear layers in 8-bit integers.

Weights have a scale per output, and inputs a scale per token, so no answer depends on the rest of its batch.
A few input channels run hundreds of times larger than the others and would use up all 8 bits: smoothing
(Xiao et al. 2023, SmoothQuant) moves half of each channel's size into the weights.
"""

from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from teller.cognition.backends.linear import HAS_ONEDNN, USUAL_ROWS

# Inputs are unsigned, around this zero: oneDNN has no quick kernel for signed ones.
_ZERO = 128
# A channel that was quiet during calibration may not stay so.
_QUIETEST_OVER_MEDIAN = 0.3
_TINY = 1e-12


class Int8Linear(torch.nn.Module):
    """Calibrates itself on the first rows it is given, and answers those in float32."""

    def __init__(
        self, weight: Tensor, bias: Tensor | None, gelu: str | None, *, native: bool = HAS_ONEDNN
    ) -> None:
        super().__init__()
        self._uncalibrated: Tensor | None = weight.detach()
        self._bias = torch.zeros(len(weight)) if bias is None else bias.detach().float().clone()
        self._gelu, self._native = gelu, native

    def forward(self, rows: Tensor) -> Tensor:
        if self._uncalibrated is None:
            result = self._product(rows.flatten(0, -2)).unflatten(0, rows.shape[:-1])
        else:
            weight, self._uncalibrated = self._uncalibrated.float(), None
            self._quantise(weight, rows.flatten(0, -2))
            result = functional.linear(rows, weight, self._bias)
        # The two forms of GELU differ by far less than the rounding here, and the exact one is quicker.
        return functional.gelu(result) if self._gelu else result

    def _quantise(self, weight: Tensor, rows: Tensor) -> None:
        sizes = _largest(rows, 0)
        sizes = sizes.clamp(min=max(sizes.median().item() * _QUIETEST_OVER_MEDIAN, 1e-5))
        self._smoothing = (_largest(weight, 0).clamp(min=1e-5) / sizes).sqrt()
        weight = weight / self._smoothing
        self._scales = _largest(weight, 1).clamp(min=_TINY) / (63 if self._native and _saturates() else 127)
        whole = weight.div_(self._scales[:, None]).round_().to(torch.int8)
        self._weight = _pack(whole) if self._native else whole

    def _product(self, rows: Tensor) -> Tensor:
        rows = rows * self._smoothing
        steps = _largest(rows, 1).clamp_(min=_TINY).div_(127)[:, None]
        # The cast rounds down, so the added half makes it round to the nearest.
        whole = rows.div_(steps).add_(_ZERO + 0.5).to(torch.uint8)
        if self._native:
            result = _native_product(whole, self._weight, self._scales)
        else:
            result = functional.linear(whole.float().sub_(_ZERO), self._weight.float()).mul_(self._scales)
        return torch.addcmul(self._bias, result, steps, out=result)


def _largest(values: Tensor, dim: int) -> Tensor:
    return torch.maximum(values.amax(dim), values.amin(dim).neg_())


def _pack(weight: Tensor) -> Tensor:
    return torch.ops.onednn.qlinear_prepack(weight, [USUAL_ROWS, weight.shape[1]])


def _native_product(rows: Tensor, packed: Tensor, scales: Tensor) -> Tensor:
    zeros = torch.zeros(len(scales), dtype=torch.long)
    return torch.ops.onednn.qlinear_pointwise(
        rows, 1.0, _ZERO, packed, scales, zeros, None, 1.0, 0, torch.float32, "none", [], ""
    )


@cache
def _saturates() -> bool:
    """Without VNNI, x86 adds pairs of products in 16 bits, which only 7-bit weights cannot overflow."""
    rows, weight = torch.full((64, 64), 255, dtype=torch.uint8), torch.full((64, 64), 127, dtype=torch.int8)
    return bool((_native_product(rows, _pack(weight), torch.ones(64)) != 127 * 127 * 64).any())
