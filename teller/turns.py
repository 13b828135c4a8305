"""One thread at a time runs a local model, and work that a person waits for goes first.

Batch work calls `give_way` between a network's layers, so it loses no speed to small batches and still holds
a person up for only a moment.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# A check asks several models, with short gaps between. Batch work stays out of those gaps too.
_GAP_SECONDS = 0.5

_is_awaited: ContextVar[bool] = ContextVar("is_awaited", default=False)


@contextmanager
def awaited(by_a_person: bool = True) -> Iterator[None]:
    """Models that are used within go ahead of batch work, in this process or in the one that holds them."""
    token = _is_awaited.set(by_a_person)
    try:
        yield
    finally:
        _is_awaited.reset(token)


def is_awaited() -> bool:
    return _is_awaited.get()


class _Turns:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._running: int | None = None
        self._batch_work = threading.Lock()
        self._people = 0
        self._reserved_until = 0.0
        self._is_unbroken = False

    @contextmanager
    def turn(self) -> Iterator[None]:
        if is_awaited():
            with self._changed:
                self._people += 1
            try:
                with self._held():
                    yield
            finally:
                with self._changed:
                    self._people -= 1
                    self._reserved_until = time.monotonic() + _GAP_SECONDS
                    self._changed.notify_all()
        else:
            # Batch work that has given way is the next to go on, so only one batch is ever in memory.
            with self._batch_work, self._held():
                yield

    def give_way(self) -> None:
        is_own = self._running == threading.get_ident()
        if self._people and is_own and not (self._is_unbroken or is_awaited()):
            self._leave()
            self._enter()

    @contextmanager
    def unbroken(self) -> Iterator[None]:
        self._is_unbroken = True
        try:
            yield
        finally:
            self._is_unbroken = False

    @contextmanager
    def _held(self) -> Iterator[None]:
        self._enter()
        try:
            yield
        finally:
            self._leave()

    def _enter(self) -> None:
        with self._changed:
            while True:
                reserved = 0.0 if is_awaited() else self._reserved_until - time.monotonic()
                if self._running is None and reserved <= 0 and (is_awaited() or not self._people):
                    break
                self._changed.wait(reserved if reserved > 0 else None)
            self._running = threading.get_ident()

    def _leave(self) -> None:
        with self._changed:
            self._running = None
            self._changed.notify_all()


_TURNS = _Turns()
turn = _TURNS.turn
"""Held while a model or its tokenizer is used. Never nest these."""
give_way = _TURNS.give_way
"""Lets waiting people use any model, this one too. Call it only where no shared state is half changed."""
unbroken = _TURNS.unbroken
"""Within a turn, `give_way` does nothing: for loading a model, which two threads must not both do."""
