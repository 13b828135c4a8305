"""Sparing a short-lived process most of Python's search for garbage."""

import atexit
import gc


def collect_seldom() -> None:
    """Imports make millions of lasting objects, which would be searched again and again, and once at exit."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
