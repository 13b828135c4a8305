"""Making one of Teller's functions raise for one item."""

import pkgutil
from contextlib import contextmanager

import pytest


@contextmanager
def raising(*faults, error=IndexError):
    """Each fault is a function's path and a word. It raises when its arguments hold that word."""
    with pytest.MonkeyPatch.context() as patch:
        for path, word in faults:
            module, _, name = path.partition(":")
            owner, _, attribute = name.rpartition(".")

            real = pkgutil.resolve_name(path)

            def faulty(*arguments, real=real, word=word, **named):
                if word in repr((arguments, named)):
                    raise error(f"no room for {word}")
                return real(*arguments, **named)

            patch.setattr(pkgutil.resolve_name(f"{module}:{owner}"), attribute, faulty)
        yield
