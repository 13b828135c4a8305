"""Keeping what Teller warns of during a piece of work, for the person who asked for it."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from teller.remote.replies import reply_to


@contextmanager
def warnings_heard() -> Iterator[list[str]]:
    """Those of this thread. They are still logged."""
    said: list[str] = []
    thread = threading.get_ident()

    class Listener(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.thread == thread and record.name != reply_to.__module__:
                said.append(record.getMessage())

    logging.getLogger("teller").addHandler(listener := Listener(logging.WARNING))
    try:
        yield said
    finally:
        logging.getLogger("teller").removeHandler(listener)
