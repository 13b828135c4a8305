"""Matrix products, which are nine tenths of a model's time."""

import platform

import torch
from torch import Tensor
from torch.nn import functional

# torch's own float32 product goes through MKL, which leaves much of an AMD processor unused.
HAS_ONEDNN = torch.backends.mkldnn.is_available() and platform.machine().lower() in ("x86_64", "amd64")
USUAL_ROWS = 512


class Linear(torch.nn.Module):
    """A linear layer, then optionally a GELU ("none" is the exact one, "tanh" its approximation)."""

    def __init__(self, weight: Tensor, bias: Tensor | None, gelu: str | None) -> None:
        super().__init__()
        self._dtype, self._bias, self._gelu = weight.dtype, bias, gelu
        self._packed = (
            HAS_ONEDNN
            and weight.is_cpu
            and (weight.dtype == torch.float32 or torch.ops.mkldnn._is_mkldnn_bf16_supported())
        )
        self._weight = torch.ops.mkldnn._reorder_linear_weight(weight, USUAL_ROWS) if self._packed else weight

    def forward(self, rows: Tensor) -> Tensor:
        rows = rows.to(self._dtype)
        if self._packed:
            after = "gelu" if self._gelu else "none"
            return torch.ops.mkldnn._linear_pointwise(
                rows, self._weight, self._bias, after, [], self._gelu or ""
            )
        rows = functional.linear(rows, self._weight, self._bias)
        return functional.gelu(rows, approximate=self._gelu) if self._gelu else rows
