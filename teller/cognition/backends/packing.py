"""Many prompts as one run of tokens. Only attention needs to know where each prompt ends."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor


class Packing:
    """A processor attends to one prompt at a time and wastes nothing; a GPU pads, to launch few kernels."""

    def __init__(self, lengths: Sequence[int], device: str, *, padded: bool) -> None:
        self.lengths, self._padded = list(lengths), padded
        sizes = torch.tensor(self.lengths, device=device)
        self.firsts = sizes.cumsum(0) - sizes
        if padded:
            places = torch.arange(max(lengths), device=device)
            real = places < sizes[:, None]
            self._rows = self.firsts[:, None] + places * real
            # Worked out here, since `nonzero` would wait for the card.
            kept = [row * len(places) + place for row, size in enumerate(lengths) for place in range(size)]
            self._kept = torch.tensor(kept, device=device)
            self._mask = torch.zeros(real.shape, device=device).masked_fill(~real, -torch.inf)[:, None, None]

    def blocks(self, rows: Tensor) -> Iterator[tuple[Tensor, Tensor | None]]:
        """[token, ...] as blocks of [prompt, token, ...], each with any mask to add to its attention."""
        if self._padded:
            yield rows[self._rows], self._mask.to(rows.dtype)
        else:
            yield from ((prompt[None], None) for prompt in rows.split(self.lengths))

    def join(self, attended: Sequence[Tensor]) -> Tensor:
        """Blocks of [prompt, head, token, width] as [token, head × width]."""
        rows = torch.cat([block.transpose(1, 2).flatten(0, 1) for block in attended]).flatten(1)
        return rows[self._kept] if self._padded else rows
