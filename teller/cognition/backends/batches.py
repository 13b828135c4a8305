"""Batches sized by tokens, halved when memory runs out, in which a failure costs only its own item."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from teller.cognition.backends.windows import PromptError

log = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")


def runs(sizes: Sequence[int], budget: int) -> Iterator[slice]:
    """Consecutive slices whose sizes add up to at most `budget`. A larger item goes alone."""
    first = total = 0
    for index, size in enumerate(sizes):
        if index > first and total + size > budget:
            yield slice(first, index)
            first, total = index, 0
        total += size
    if sizes:
        yield slice(first, len(sizes))


@dataclass
class Batcher:
    tokens: int
    """The most in a batch, padding included. Once halved it stays so."""
    padded: bool

    def run(
        self,
        items: Sequence[Item],
        size: Callable[[Item], int],
        work: Callable[[list[Item]], Sequence[Result]],
    ) -> list[Result | PromptError]:
        """A result per item, in order. The longest go first, so that a lack of memory shows early."""
        sizes = [size(item) for item in items]
        results: dict[int, Result | PromptError] = {}
        waiting = [sorted(range(len(items)), key=lambda index: -sizes[index])] if items else []
        while waiting:
            batch = waiting.pop()
            if (fitting := self._fitting([sizes[index] for index in batch])) < len(batch):
                waiting.append(batch[fitting:])
                batch = batch[:fitting]
            try:
                results.update(zip(batch, work([items[index] for index in batch]), strict=True))
            except (RuntimeError, MemoryError, IndexError, ValueError) as error:
                short_of_memory = _is_out_of_memory(error)
                if len(batch) == 1:
                    cause = "ran out of memory" if short_of_memory else f"failed ({first_line(error)})"
                    results[batch[0]] = PromptError(f"the model {cause}")
                    continue
                if short_of_memory:
                    self.tokens = sum(sizes[index] for index in batch) // 2
                    log.warning("Out of memory: going on with batches of %d tokens", self.tokens)
                waiting += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
        return [results[index] for index in range(len(items))]

    def _fitting(self, sizes: Sequence[int]) -> int:
        if not self.padded:
            return next(runs(sizes, self.tokens)).stop
        # Padding is wasted work, so a batch also ends where its items get much shorter.
        similar = sum(size * 4 >= sizes[0] * 3 for size in sizes)
        return max(1, min(similar, self.tokens // sizes[0]))


def first_line(error: BaseException) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0][:200].rstrip(".")


def _is_out_of_memory(error: Exception) -> bool:
    # CUDA has an error class for it, but MPS and the processor raise a plain RuntimeError.
    message = str(error).lower()
    return isinstance(error, MemoryError) or "out of memory" in message or "can't allocate memory" in message
