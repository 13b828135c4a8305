"""Keeping something open for a moment after its use, in case it is wanted again.

A timer always closes it, so whoever waits for it is never held up by what its user goes on to do.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Generic, TypeVar

Thing = TypeVar("Thing")

_LINGER_SECONDS = 0.15
_LONGEST_SECONDS = 1.0
_CHANCE_FOR_OTHERS_SECONDS = 0.015


class Lingerer(Generic[Thing]):
    """For one thread's use."""

    def __init__(self) -> None:
        self._held = ExitStack()
        self._open: tuple[Hashable, Thing, float] | None = None
        self._timer: threading.Timer | None = None

    @contextmanager
    def using(self, key: Hashable, opener: Callable[[], AbstractContextManager[Thing]]) -> Iterator[Thing]:
        """What was last opened, if that was under the same key. After an error it is closed at once."""
        self._stop_timer()
        if self._open and self._open[0] != key:
            self.close()
        if self._open and time.monotonic() - self._open[2] > _LONGEST_SECONDS:
            self.close()
            time.sleep(_CHANCE_FOR_OTHERS_SECONDS)
        self._open = self._open or (key, self._held.enter_context(opener()), time.monotonic())
        try:
            yield self._open[1]
        except BaseException:
            self.close()
            raise
        self._timer = threading.Timer(_LINGER_SECONDS, self._close)
        self._timer.start()

    def close(self) -> None:
        self._stop_timer()
        self._close()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()
            self._timer = None

    def _close(self) -> None:
        self._open = None
        self._held.close()
