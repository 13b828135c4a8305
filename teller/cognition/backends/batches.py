"""Batches sized by tokens, halved when memory runs out, in which a failure costs only its own item."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from teller.cognition.backends.windows import PromptError
from teller.devices import first_line as first_line
from teller.devices import is_of_the_gpu, is_out_of_memory
from teller.turns import give_way

log = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")


class ShortOfMemoryError(PromptError):
    """An item did not fit even alone. Unless it can be split, that is the machine's fault and not its own."""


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
            give_way()
            batch = waiting.pop()
            if (fitting := self._fitting([sizes[index] for index in batch])) < len(batch):
                waiting.append(batch[fitting:])
                batch = batch[:fitting]
            try:
                results.update(zip(batch, work([items[index] for index in batch]), strict=True))
            except (RuntimeError, MemoryError, IndexError, ValueError) as error:
                short_of_memory = is_out_of_memory(error)
                if is_of_the_gpu(error) and not short_of_memory:
                    raise
                if len(batch) == 1:
                    results[batch[0]] = (
                        ShortOfMemoryError("the model ran out of memory")
                        if short_of_memory
                        else PromptError(f"the model failed ({first_line(error)})")
                    )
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
